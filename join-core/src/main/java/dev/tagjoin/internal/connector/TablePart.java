package dev.tagjoin.internal.connector;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A file as a part of its table.
 *
 * @param positions for each stored column of the table, its index in the file, or -1; empty if they
 *     are the same
 * @param constants the cells of columns that are not read from the file, such as its partition's
 *     values. Any other such column is null.
 */
public record TablePart(TableFile file, List<Integer> positions, Map<Integer, byte[]> constants)
    implements Serializable {
  int position(int column) {
    return positions.isEmpty() ? column : positions.get(column);
  }

  /** The part with the spellings of the table's stored columns after those. */
  TablePart withSpellings(List<String> names, List<Integer> partitions) {
    int width = names.size();
    int[] all = new int[2 * width];
    Map<Integer, byte[]> cells = new HashMap<>(constants);
    for (int column = 0; column < width; column++) {
      boolean namesFolders = partitions.contains(column);
      all[column] = position(column);
      int own = namesFolders ? StoredPartition.positionIn(this, names.get(column)) : all[column];
      all[width + column] = own < 0 ? -1 : file.schema().size() + own;
      if (own < 0 && namesFolders) {
        cells.put(width + column, asField(constants.get(column)));
      }
    }
    return new TablePart(file.withSpellings(), Ints.asList(all), cells);
  }

  // A part gains the field of a partition that other parts store. Quotes suit every separator.
  private static byte[] asField(byte @Nullable [] value) {
    return value == null
        ? new byte[0]
        : ('"' + new String(value, UTF_8).replace("\"", "\"\"") + '"').getBytes(UTF_8);
  }
}
