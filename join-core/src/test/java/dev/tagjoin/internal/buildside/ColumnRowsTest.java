package dev.tagjoin.internal.buildside;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ContiguousSet;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.testing.Specs;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ColumnRowsTest {
  static IntStream seeds() {
    return IntStream.range(0, 60);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void packedRowsKeepTheirCells(int seed) throws IOException {
    Random random = new Random(seed);
    RowType type =
        RowType.of(
            random
                .ints(1 + random.nextInt(6), 0, 4)
                .mapToObj(kind -> Layout.values()[kind])
                .toList());
    KeyedColumns keyed = new KeyedColumns(Layout.WHOLE, false, type);
    ColumnRows rows = new ColumnRows(keyed, random.nextInt(3000));
    List<Layout> layouts = keyed.layouts();
    List<List<String>> columns =
        layouts.stream().<List<String>>map(layout -> new ArrayList<>()).toList();
    for (int batches = 1 + random.nextInt(4); batches > 0; batches--) {
      Batch batch = new Batch(layouts.size());
      batch.size = 1 + random.nextInt(500);
      for (int column = 0; column < layouts.size(); column++) {
        batch.columns[column] = Specs.random(layouts.get(column), batch.size, random);
        columns.get(column).addAll(Specs.cells(batch.columns[column], batch.size));
      }
      rows.held().add(batch);
    }
    List<Integer> slots = new ArrayList<>(ContiguousSet.closedOpen(0, rows.held().size()));
    Collections.shuffle(slots, random);

    rows.held().seal();
    rows.pack(Ints.toArray(slots), seed % 2 == 0 ? 0 : 1 << 20);

    int[] wanted = random.ints(300, Gather.ABSENT, rows.held().size()).toArray();
    wanted[0] = Gather.ABSENT;
    Vector[] gathered = new Vector[type.width()];
    rows.new View()
        .gather(
            Arrays.stream(wanted).map(row -> row < 0 ? row : slots.get(row)).toArray(),
            wanted.length,
            gathered,
            0);
    for (int column = 0; column < gathered.length; column++) {
      List<String> cells = columns.get(1 + column);
      assertThat(Specs.cells(gathered[column], wanted.length))
          .isEqualTo(
              Arrays.stream(wanted).mapToObj(row -> row < 0 ? "null" : cells.get(row)).toList());
    }
  }

  @Test
  void rowsGoOnSharingLongValuesOnceTheirDictionaryEnds() {
    ColumnRows rows =
        new ColumnRows(new KeyedColumns(Layout.BYTES, false, RowType.of(List.of())), 0);
    Batch batch = new Batch(1);
    batch.size = 1000;
    batch.columns[0] = DictionaryVector.constant(Layout.BYTES, Specs.bytes("x".repeat(10_000)));
    rows.held().add(batch);
    batch.size = 1;
    batch.columns[0] = Specs.vector(List.of("y"));
    rows.held().add(batch);

    assertThat(rows.held().memory()).isLessThan(20_000);
    assertThat(rows.held().unsharedMemory()).isGreaterThan(10_000_000);
    assertThat(
            IntStream.of(0, 999, 1000).mapToObj(id -> rows.new View().key(id, new Slice()).text()))
        .containsExactly("x".repeat(10_000), "x".repeat(10_000), "y");
  }
}
