package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The values that one key column of a small table has, as the bytes by which they are matched. It
 * keeps each while they are few, and otherwise the least and the greatest.
 *
 * @param values in ascending order
 * @param isRange whether there are two, which stand for all between them
 */
@SuppressWarnings("ArrayRecordComponent")
public record KeyValues(byte[][] values, boolean isRange) implements Serializable {
  private static final int MAX_VALUES = 4096;
  private static final int MAX_BYTES = 1 << 17;

  /**
   * Reads a column. It gives null if a row has a null that can match, or is bad, which is for the
   * job to say.
   */
  public static @Nullable KeyValues read(
      InputTable table, int column, ValueRule rule, boolean nullsMatch) throws IOException {
    table.requireReadable(List.of(column));
    ValueReader reader = new ValueReader(rule);
    Collector collector = new Collector();
    Slice view = new Slice();
    for (Chunk chunk : table.listing().chunks(Long.MAX_VALUE)) {
      try (BatchReader batches = table.scanner().read(chunk, List.of(column), table.run().conf())) {
        for (Batch batch = batches.nextSound(); batch != null; batch = batches.nextSound()) {
          Vector cells = batch.columns[0];
          for (int row :
              collector.isRange
                  ? extremes(cells, batch.size, rule)
                  : IntStream.range(0, batch.size).toArray()) {
            if (reader.read(cells.cell(row, view)) != null) {
              collector.add(view);
            } else if (nullsMatch) {
              return null;
            }
          }
        }
      } catch (BadRow | IllegalArgumentException bad) {
        return null;
      }
    }
    return new KeyValues(
        collector.values.stream().map(Slice::copy).toArray(byte[][]::new), collector.isRange);
  }

  // The rows that could widen a range.
  private static int[] extremes(Vector cells, int count, ValueRule rule) {
    if (!(cells instanceof LongVector longs)
        || longs.mayHaveNulls
        || !rule.keepsOrder()
        || count == 0) {
      return IntStream.range(0, count).toArray();
    }
    int least = 0;
    int greatest = 0;
    for (int row = 1; row < count; row++) {
      least = longs.values[row] < longs.values[least] ? row : least;
      greatest = longs.values[row] > longs.values[greatest] ? row : greatest;
    }
    return new int[] {least, greatest};
  }

  private static final class Collector {
    private final TreeSet<Slice> values = new TreeSet<>();
    private long bytes;
    private boolean isRange;

    void add(Slice value) {
      boolean isKnown =
          isRange
              ? value.compareTo(values.first()) >= 0 && value.compareTo(values.last()) <= 0
              : values.contains(value);
      if (!isKnown) {
        values.add(Slice.of(value.copy()));
        bytes += value.length;
        isRange |= values.size() > MAX_VALUES || bytes > MAX_BYTES;
      }
      if (!isKnown && isRange) {
        values.subSet(values.first(), false, values.last(), false).clear();
      }
    }
  }

  /** Returns whether one of the values could lie between these two, which are included. */
  public boolean mayLieIn(Slice low, Slice high) {
    if (isRange) {
      return low.compareTo(Slice.of(values[values.length - 1])) <= 0
          && high.compareTo(Slice.of(values[0])) >= 0;
    }
    int found = Arrays.binarySearch(values, low.copy(), Arrays::compareUnsigned);
    return found >= 0 || (~found < values.length && Slice.of(values[~found]).compareTo(high) <= 0);
  }
}
