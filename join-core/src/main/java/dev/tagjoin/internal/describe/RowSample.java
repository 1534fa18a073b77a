package dev.tagjoin.internal.describe;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.WrongGuess;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Some rows from all over a table, the first ones first, with each value as text or null. */
record RowSample(List<List<@Nullable String>> rows) {
  private static final int WINDOWS = 16;
  private static final long MAX_CHARACTERS = 16 << 20;

  /** Returns at most {@code most} rows of these columns. */
  static RowSample take(InputTable table, List<Integer> columns, int most, Configuration conf)
      throws IOException {
    table.requireReadable(columns);
    // A small table is read whole, and a window of text may start inside a record.
    List<Chunk> windows =
        table.listing().size() < MAX_CHARACTERS / 4
            ? table.listing().chunks(Long.MAX_VALUE)
            : table.listing().windows(WINDOWS);
    int count =
        Math.min(windows.size(), table.listing().size() < MAX_CHARACTERS / 4 ? most : WINDOWS);
    List<List<@Nullable String>> rows = new ArrayList<>();
    for (int index = 0; index < count; index++) {
      try (BatchReader reader =
          table
              .scanner()
              .read(windows.get((int) ((long) index * windows.size() / count)), columns, conf)) {
        read(
            reader,
            columns.stream().map(table.schema()::type).toList(),
            rows.size() + (most - rows.size()) / (count - index),
            MAX_CHARACTERS / count,
            rows);
      } catch (BadRow bad) {
        if (index == 0) {
          throw bad.toError(table.name(), "", conf);
        }
      } catch (WrongGuess lateField) {
        LoggerFactory.getLogger(RowSample.class)
            .debug("Left a window out of the sample", lateField);
      }
    }
    return new RowSample(rows);
  }

  private static void read(
      BatchReader reader,
      List<Type> types,
      int limit,
      long characters,
      List<List<@Nullable String>> rows)
      throws IOException {
    Slice view = new Slice();
    long left = characters;
    for (Batch batch = reader.nextSound(); batch != null; batch = reader.nextSound()) {
      for (int row = 0; row < batch.size; row++) {
        if (rows.size() >= limit || left < 0) {
          return;
        }
        List<@Nullable String> values = new ArrayList<>();
        for (int column = 0; column < types.size(); column++) {
          values.add(
              batch.columns[column].cell(row, view) == null
                      || (view.length == 0 && types.get(column).equals(Type.TEXT))
                  ? null
                  : CellText.of(types.get(column), view));
          left -= view.length;
        }
        rows.add(values);
      }
    }
  }

  /** Returns a column's values that are not null. */
  Stream<String> values(int column) {
    return rows.stream().map(row -> row.get(column)).filter(Objects::nonNull);
  }
}
