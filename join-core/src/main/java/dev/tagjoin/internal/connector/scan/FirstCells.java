package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Reads the first values of a column, which show what its text holds. */
final class FirstCells {
  private static final int FIRST_ROWS = 100;

  private FirstCells() {}

  /** See {@link InputTable#firstCells}. */
  static List<Slice> of(InputTable table, int column) throws IOException {
    table.requireReadable(List.of(column));

    List<Slice> cells = new ArrayList<>();
    Iterator<Chunk> windows = table.listing().windows(1).iterator();
    while (cells.isEmpty() && windows.hasNext()) {
      try (BatchReader reader =
          table.scanner().unfiltered().read(windows.next(), List.of(column), table.run().conf())) {
        int[] seen = {0};
        reader.visitCells(
            (index, cell) -> {
              if (cell != null && cell.length > 0) {
                cells.add(Slice.of(cell.copy()));
              }
              return ++seen[0] < FIRST_ROWS;
            });
      } catch (BadRow leftToTheJob) {
        return cells;
      }
    }
    return cells;
  }
}
