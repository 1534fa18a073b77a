package dev.tagjoin.internal.buildside;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.storage.Spills;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.testing.Specs;
import java.io.File;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SerializedRowsTest {
  @ParameterizedTest
  @ValueSource(longs = {0, 50_000, Long.MAX_VALUE})
  void rowsPastTheBudgetSpillAndReadTheSame(long budget, @TempDir File folder) throws Exception {
    Configuration conf = new Configuration(false);
    conf.set("mapreduce.cluster.local.dir", folder.getPath());
    Random random = new Random(1);
    // Some are longer than a block of the spill file.
    List<String> values =
        IntStream.range(0, 3000)
            .mapToObj(row -> row + "x".repeat(row % 500 == 7 ? 40_000 : random.nextInt(60)))
            .toList();
    try (Spills spills = new Spills(conf, "test")) {
      SerializedRows rows = new SerializedRows(RowType.OPAQUE, false, spills, budget);
      for (String value : values) {
        rows.add(Specs.bytes("key"), Specs.bytes(value));
      }

      assertThat(rows.memory()).isLessThanOrEqualTo(budget);
      assertThat(rows.hasSpilled()).isEqualTo(budget != Long.MAX_VALUE);
      int[] ids = random.ints(1000, 0, values.size()).toArray();
      Vector[] gathered = new Vector[1];
      rows.gather(ids, ids.length, gathered, 0);
      assertThat(Specs.cells(gathered[0], ids.length))
          .isEqualTo(
              Specs.cells(
                  Specs.vector(Arrays.stream(ids).mapToObj(values::get).toList()), ids.length));
      RowCursor walk = rows.walk(0);
      for (String value : values) {
        assertThat(walk.next()).isEqualByComparingTo(Specs.bytes(value));
      }
      assertThat(walk.next()).isNull();
    }
    assertThat(folder).isEmptyDirectory();
  }
}
