package dev.tagjoin.internal.connector.lake;

import static dev.tagjoin.testing.IcebergTable.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.Table;
import dev.tagjoin.TableApply;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.IcebergTable;
import dev.tagjoin.testing.WithLakes;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IcebergApplyTest extends WithLakes {
  private static final Schema SCHEMA =
      new Schema(
          IcebergTable.K_V.findField(1),
          IcebergTable.K_V.findField(2),
          Types.NestedField.optional(3, "seq", Types.LongType.get()));

  private IcebergTable create(int version) {
    return IcebergTable.create(
        work.fresh(), SCHEMA, PartitionSpec.builderFor(SCHEMA).truncate("v", 1).build(), version);
  }

  private TableApply apply(Table table, String changes) {
    return TableJoin.apply(table.key("k"), table(changes.replace(' ', '\n')))
        .orderChangesBy("seq")
        .deleteWhere("op=D");
  }

  private TableApply inPlace(IcebergTable ice, String changes) {
    return apply(ice.input(), "k,v,seq,op " + changes)
        .writeTo(TableSink.folder(ice.folder()))
        .overwrite();
  }

  /** The oracle is the same apply into text. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void eachRoundGivesWhatARewriteWould(int version) {
    IcebergTable ice = create(version);
    Random random = new Random(version);
    for (int round = 0; round < 4; round++) {
      String changes =
          random
              .ints(0, 1000)
              .distinct()
              .limit(round == 0 ? 300 : 60)
              .mapToObj(
                  seq ->
                      (seq % 50 == 0 ? "" : random.nextInt(200))
                          + ","
                          + List.of("a1", "a2", "b", "").get(random.nextInt(4))
                          + ","
                          + seq
                          + (seq % 5 == 1 ? ",D" : ",U"))
              .collect(Collectors.joining(" "));
      TableApply rewrite = apply(ice.input(), "k,v,seq,op " + changes);
      TableApply change =
          inPlace(ice, changes).strategy(round % 2 == 0 ? Strategy.PACKED : Strategy.BROADCAST);
      if (round == 2) {
        rewrite.keepOnNull();
        change.keepOnNull();
      }
      String expected = String.join(" ", lines(rewrite));
      change.run();
      assertThat(read(ice.input())).isEqualTo(expected);
    }
    ice.table().refresh();
    assertThat(ice.table().snapshots()).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void writesOnlyTheChangedRowsAndTheirDeletes(int version) throws IOException {
    IcebergTable ice = create(version);
    ice.delete(
        ice.append(
            row(0, "a", 5L), row(1, "a", 5L), row(2, "a", 5L), row(3, "a", 5L), row(4, "a", 5L)),
        LongStream.of(0));
    inPlace(ice, "1,b,6,U 2,,6,D 3,stale,4,U 9,c,1,U").run();
    assertThat(read(ice.input())).isEqualTo("k,v,seq 1,b,6 3,a,5 4,a,5 9,c,1");
    long snapshot = ice.snapshot();
    assertThat(ice.table().currentSnapshot().summary())
        .containsEntry("added-records", "2")
        .containsEntry("total-position-deletes", "3")
        .doesNotContainKey("deleted-data-files");
    inPlace(ice, "3,stale,4,U 8,,1,D").run();
    assertThat(ice.snapshot()).isEqualTo(snapshot);
  }

  @Test
  void losesNoRowOfTheTableOrOfAnotherWriter() throws IOException {
    IcebergTable ice = create(2);
    ice.append(row(1, "a", 1L), row(2, "a", 1L));
    assertThatThrownBy(inPlace(ice, "1,b,2,U").where("k=1")::run)
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("would drop rows");
    TableApply raced =
        inPlace(ice, "3,ours,2,U")
            .onProgress(
                share -> {
                  if (share == 1) {
                    Assertions.assertDoesNotThrow(() -> ice.append(row(3, "theirs", 1L)));
                  }
                });
    assertThatThrownBy(raced::run).hasMessageContaining("Another writer");
    ice.append(row(2, "a", 2L));
    assertThatThrownBy(inPlace(ice, "1,b,2,U")::run).isInstanceOf(CheckFailedException.class);
    assertThat(read(ice.input())).isEqualTo("k,v,seq 1,a,1 2,a,1 2,a,2 3,theirs,1");
  }
}
