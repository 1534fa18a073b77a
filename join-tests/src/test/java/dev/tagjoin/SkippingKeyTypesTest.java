package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.InWorkspace;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Skipping by key reads keys as the join does, whose types all inputs of a step decide. */
class SkippingKeyTypesTest extends InWorkspace {
  private static final List<String> SHOPS = List.of("001", "007", "12", "2", "3.0", "7");

  private Path sales;

  @BeforeEach
  void writeSales() {
    sales = work.path("sales");
    SHOPS.forEach(shop -> work.file("sales/shop=" + shop + "/part-0.csv", "sale\ns" + shop + "\n"));
  }

  @Test
  void aThirdInputMakesNumbersOfTheFolders() {
    TableJoin join =
        TableJoin.of(
            JoinType.INNER,
            Table.at(sales).key("shop"),
            table("k\n7\n"),
            table("k\n7\n2\n").columnType("k", "int"));
    JoinReport report = report(join);
    assertThat(report.outputRows()).isEqualTo(2);
    assertThat(report.inputs().get("left").skippedFiles()).isEqualTo(3);
  }

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("rounds", 40));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void skippingNeverChangesTheRows(int seed) {
    // The unmatched rows are wanted in the second run, so that one reads everything.
    assertThat(outcome(join(seed))).isEqualTo(outcome(join(seed).unmatched(work.fresh())));
  }

  private TableJoin join(int seed) {
    Random random = new Random(seed * 7919L + Integer.getInteger("seed", 0));
    Table large = Table.at(sales).key("shop");
    JoinType type = JoinType.values()[random.nextInt(JoinType.values().length)];
    TableJoin join =
        switch (seed % 4) {
          case 0 -> TableJoin.of(JoinType.INNER, large, small(random), small(random));
          case 1 -> TableJoin.of(JoinType.INNER, small(random), large, small(random));
          case 2 ->
              TableJoin.of(JoinType.LEFT, large, small(random), small(random))
                  .then(type, small(random), "shop");
          default ->
              TableJoin.of(type, large, small(random)).then(JoinType.INNER, small(random), "shop");
        };
    return random.nextInt(6) == 0 ? join.keyTypes(KeyType.NUMBER) : join;
  }

  private Table small(Random random) {
    int kind = random.nextInt(4);
    List<String> spellings =
        kind == 0 ? List.of("1", "2", "3", "7", "12") : List.of("1", "02", "3", "7", "007", "12");
    List<String> keys = spellings.stream().filter(key -> random.nextInt(4) > 0).toList();
    if (kind == 0) {
      String objects =
          keys.stream().map(key -> "{\"k\":" + key + "}\n").collect(Collectors.joining());
      return Table.at(work.file(work.fresh().getName() + ".jsonl", objects)).key("k");
    }
    Table text = table("k\n" + String.join("\n", keys));
    return kind == 1 ? text.columnType("k", random.nextBoolean() ? "double" : "string") : text;
  }

  private static Object outcome(TableJoin join) {
    try {
      return lines(join);
    } catch (BadRowException | InvalidJoinException refused) {
      return refused.getClass();
    }
  }
}
