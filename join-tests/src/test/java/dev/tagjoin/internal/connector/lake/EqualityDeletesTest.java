package dev.tagjoin.internal.connector.lake;

import static dev.tagjoin.testing.IcebergTable.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.connector.Connectors;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.scan.TableOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.testing.IcebergTable;
import dev.tagjoin.testing.WithLakes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EqualityDeletesTest extends WithLakes {
  private static final Schema BY_KEY = IcebergTable.K_V.select("k");

  /** As in a stream of upserts, each data file has other deletes than its neighbours. */
  @ParameterizedTest
  @ValueSource(longs = {1, 1 << 30})
  void eachFileOfDeletesIsReadOnceSpilledOrNot(long heap) throws IOException {
    IcebergTable ice = IcebergTable.create(work.fresh(), 2);
    List<DeleteFile> deletes = new ArrayList<>();
    for (int round = 0; round < 5; round++) {
      deletes.add(ice.equalityDeletes(BY_KEY, List.of(1), row(0), row(round - 2)));
      ice.table()
          .newRowDelta()
          .addRows(ice.write(row(0, "v" + round), row(round + 1, "v" + round)))
          .addDeletes(deletes.get(round))
          .commit();
    }
    Configuration conf = new Configuration();
    conf.set("mapreduce.cluster.local.dir", work.path("spills").toString());

    List<LakeFile> files =
        Connectors.read(
                "t", new TableOptions(List.of(ice.folder()), Settings.NONE), RunContext.alone(conf))
            .listing()
            .parts()
            .stream()
            .map(part -> (LakeFile) part.stored())
            .sorted(
                Comparator.comparingLong(
                    file ->
                        -file.deletes().equalities().stream()
                            .mapToLong(EqualityDeletes::rows)
                            .sum()))
            .toList();
    List<Integer> live = new ArrayList<>();
    for (LakeFile file : files) {
      try (BatchReader rows =
          file.read(
              file.chunks(Long.MAX_VALUE).get(0),
              new Scan(List.of(0), Scan.RangeTest.ANY, Scan.Text.PLAIN, heap / 5),
              conf)) {
        Batch batch = rows.next();
        live.add(batch == null ? 0 : batch.size);
      }
      // The oldest file has needed them all.
      deletes.forEach(own -> local(own.location()).delete());
    }
    assertThat(live).containsExactly(0, 0, 1, 1, 2);
  }

  @Test
  void aPartitionsDeletesLeaveTheSameKeyOfAnotherAlone() throws IOException {
    IcebergTable ice = IcebergTable.create(work.fresh(), 2);
    DeleteFile ofAll = ice.equalityDeletes(BY_KEY, List.of(1), row(3));
    List<DeleteFile> own =
        List.of(
            ice.equalityDeletes(BY_KEY, List.of(1), row(1)),
            ice.equalityDeletes(BY_KEY, List.of(1), row(2)));
    ice.table().updateSpec().addField("v").commit();
    for (int index = 0; index < 2; index++) {
      String value = "p" + index;
      DataFile data = ice.append(row(1, value), row(2, value), row(3, value));
      ice.table()
          .newRowDelta()
          .addDeletes(
              FileMetadata.deleteFileBuilder(ice.table().spec())
                  .ofEqualityDeletes(1)
                  .withPath(own.get(index).location())
                  .withFormat(own.get(index).format())
                  .withFileSizeInBytes(own.get(index).fileSizeInBytes())
                  .withRecordCount(1)
                  .withPartition(data.partition())
                  .build())
          .commit();
    }
    ice.table().newRowDelta().addDeletes(ofAll).commit();
    assertThat(read(ice.input())).isEqualTo("k,v 1,p1 2,p0");
  }
}
