package dev.tagjoin.internal.connector.lake;

import static dev.tagjoin.testing.IcebergTable.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.IcebergTable;
import dev.tagjoin.testing.WithLakes;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.util.Random;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The same rows as text, joined by a shuffle, are the oracle. */
class BucketedJoinTest extends WithLakes {
  private final Random random = new Random(7);

  /** A table as text and in buckets. A third of its keys are 0, and some are null. */
  private record Twins(Table text, Table stored) {
    Table get(boolean bucketed) {
      return (bucketed ? stored : text).copy().key("k");
    }
  }

  private Twins twins(int count, int keys, String keyType, int buckets) {
    Table text =
        Table.at(
                work.file(
                    rows(
                        count,
                        row ->
                            row % 3 == 0 && count > 100
                                ? 0
                                : row % 17 == 1 ? "" : random.nextInt(keys))))
            .columnType("k", keyType)
            .columnType("v", "int");
    Path folder = work.fresh();
    copy(text.copy())
        .splitSize(4000)
        .writeTo(TableSink.iceberg(folder).bucketBy("k", buckets))
        .run();
    return new Twins(text, Table.at(folder));
  }

  private JoinReport assertAgrees(Function<Boolean, TableJoin> join, long memory) {
    Path expected = work.fresh();
    Path found = work.fresh();
    JoinReport shuffled =
        join.apply(false)
            .strategy(Strategy.PACKED)
            .writeTo(TableSink.folder(expected).format(FileFormat.CSV))
            .run();
    JoinReport report =
        join.apply(true)
            .strategy(Strategy.BUCKETED)
            .memory(memory)
            .splitSize(8000)
            .writeTo(TableSink.folder(found).format(FileFormat.CSV))
            .run();
    assertThat(Workspace.lines(found, 1).stream().sorted().toList())
        .isEqualTo(Workspace.lines(expected, 1).stream().sorted().toList());
    assertThat(report.shuffleBytes()).isZero();
    assertThat(report.inputs())
        .usingRecursiveComparison()
        .ignoringFieldsMatchingRegexes(".*snapshot.*", ".*filtered")
        .isEqualTo(shuffled.inputs());
    return report;
  }

  @ParameterizedTest
  @CsvSource({"int, long, 300", "string, string, 10000000"})
  void everyJoinTypeAgrees(String leftType, String rightType, long memory) {
    Twins left = twins(900, 300, leftType, 8);
    Twins right = twins(120, 400, rightType, 4);
    for (JoinType type : JoinType.values()) {
      JoinReport report =
          assertAgrees(
              bucketed -> TableJoin.of(type, left.get(bucketed), right.get(bucketed)), memory);
      assertThat(report.spilledBytes() > 0).isEqualTo(memory == 300);
    }
    assertAgrees(
        bucketed ->
            TableJoin.of(JoinType.FULL, left.get(bucketed), right.get(bucketed)).nullsMatch(),
        memory);
    assertAgrees(
        bucketed ->
            TableJoin.of(JoinType.LEFT, left.get(bucketed), right.get(bucketed))
                .asOf("v", "v", Direction.NEAREST),
        memory);
    assertAgrees(
        bucketed ->
            TableJoin.of(JoinType.FULL, left.get(bucketed), right.get(bucketed))
                .between("v", "v", "v"),
        memory);
    assertAgrees(
        bucketed ->
            TableJoin.of(
                JoinType.FULL,
                right.get(bucketed).where("v<9"),
                left.get(bucketed).where("k!=0"),
                right.get(bucketed)),
        memory);
    assertThatThrownBy(
            () ->
                text(
                    TableJoin.of(JoinType.INNER, left.get(true).unique(), right.get(true))
                        .strategy(Strategy.BUCKETED)
                        .memory(memory)))
        .isInstanceOf(CheckFailedException.class);
  }

  @Test
  void laterLookupsRunInTheSameMappers() {
    Twins left = twins(90, 30, "int", 4);
    Function<Boolean, TableJoin> steps =
        bucketed ->
            TableJoin.of(JoinType.LEFT, left.get(bucketed), left.get(bucketed))
                .strategy(bucketed ? Strategy.BUCKETED : Strategy.PACKED)
                .then(JoinType.FULL, table("k,w\n3,a\n,b\n999,c\n"), "v");
    assertThat(lines(steps.apply(true))).isEqualTo(lines(steps.apply(false)));
    assertThat(report(steps.apply(true)).jobs()).isOne();
  }

  private String plan(Table left, Table right, UnaryOperator<TableJoin> settings) {
    return settings
        .apply(TableJoin.of(JoinType.FULL, left, right).memory(100))
        .writeTo(TableSink.folder(work.fresh()))
        .explain(new Configuration())
        .toString();
  }

  @Test
  void explainsWhyBucketsServeOrNot() throws IOException {
    Twins four = twins(50, 30, "string", 4);
    assertThat(plan(four.get(true), twins(50, 30, "string", 8).get(true), join -> join))
        .contains("Plan: bucketed", "4 common buckets of 'k'");
    assertThat(plan(four.get(true), twins(50, 30, "string", 6).get(true), join -> join))
        .contains("Plan: packed", "4 buckets do not divide 6");
    assertThat(plan(four.get(true), twins(50, 30, "int", 4).get(true), join -> join))
        .contains("Plan: packed", "not matched as it is stored");
    assertThat(
            plan(
                twins(50, 30, "decimal(9,1)", 4).get(true),
                twins(50, 30, "int", 4).get(true),
                join -> join))
        .contains("left hashes a decimal");
    assertThat(plan(four.get(true), four.get(true), TableJoin::ignoreCase))
        .contains("not matched as it is stored");
    assertThat(plan(four.get(true), four.get(true), join -> join.keyTypes(KeyType.NUMBER)))
        .contains("not matched as it is stored");
    assertThat(plan(four.get(true), four.get(true).nullToken("1"), join -> join))
        .contains("not matched as it is stored");
    assertThat(plan(four.get(true), four.get(true), join -> join.reducers(2)))
        .contains("Buckets: not used, because the tuning");
    assertThat(plan(four.get(true).key("v"), four.get(true).key("v"), join -> join))
        .contains("left is not bucketed by 'v'");

    IcebergTable evolved = IcebergTable.create(work.fresh(), 2);
    evolved.append(row(1, "a"));
    evolved.table().updateSpec().addField(Expressions.bucket("k", 4)).commit();
    evolved.append(row(2, "b"));
    assertThat(plan(evolved.input().key("k"), evolved.input().key("k"), join -> join))
        .contains("from before it was bucketed");
  }

  @Test
  void aRowInTheWrongBucketStillFindsItsPartner() throws IOException {
    IcebergTable wrong =
        IcebergTable.create(
            work.fresh(),
            IcebergTable.K_V,
            PartitionSpec.builderFor(IcebergTable.K_V).bucket("k", 4).build(),
            2);
    String file =
        wrong
            .append(IntStream.range(0, 9).mapToObj(k -> row(k, "w")).toArray(Object[][]::new))
            .location();
    Twins right = twins(50, 9, "int", 4);
    Function<Boolean, TableJoin> join =
        bucketed ->
            TableJoin.of(JoinType.FULL, wrong.input().key("k"), right.get(bucketed)).memory(100);
    assertThat(lines(join.apply(true))).isEqualTo(lines(join.apply(false)));
    JoinReport report = report(join.apply(true));
    assertThat(report.plan().toString()).contains("wrong bucket", file);
    assertThat(report.inputs().get("left").snapshot()).hasValue(wrong.snapshot());
    assertThat(report.toString() + report.toJson())
        .contains("from snapshot " + wrong.snapshot(), "\"" + wrong.snapshot() + "\"");
  }
}
