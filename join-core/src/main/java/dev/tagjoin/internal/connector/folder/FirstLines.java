package dev.tagjoin.internal.connector.folder;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/**
 * Looks whether the text parts of an output start with a row or with a header. Nothing in such a
 * file says so, and a part of the wrong kind would cost every reader a row or add one.
 */
final class FirstLines {
  private static final int ROWS = 100;
  private static final Pattern NUMBER_OR_TIME = Pattern.compile("[-+.]?\\d[-+\\d.,:/ TZEe]*");
  // A year, a month or a day often names a column, so on its own it is no proof of a row.
  private static final Pattern PERIOD = Pattern.compile("(19|20)\\d\\d([-/.]\\d\\d){0,2}");

  private FirstLines() {}

  /**
   * Returns whether the first lines of these parts, which were inspected without a header, prove to
   * be rows.
   */
  static boolean areRows(List<TableFile> parts, Configuration conf) throws IOException {
    List<List<List<String>>> heads =
        Parallel.map(parts, part -> firstRows(part, conf)).stream()
            .filter(rows -> !rows.isEmpty())
            .toList();
    if (heads.stream().anyMatch(FirstLines::hasNameAboveNumbers)) {
      return false;
    }
    // The headers of one table share some names, whatever their order.
    List<String> cells =
        heads.stream()
            .flatMap(rows -> rows.get(0).stream().map(ColumnNames::fold).distinct())
            .toList();
    return (heads.size() > 1 && Set.copyOf(cells).size() == cells.size())
        || heads.stream().allMatch(FirstLines::startsWithValue);
  }

  private static boolean hasNameAboveNumbers(List<List<String>> rows) {
    return IntStream.range(0, rows.get(0).size())
        .filter(
            column ->
                !rows.get(0).get(column).isEmpty()
                    && !NUMBER_OR_TIME.matcher(rows.get(0).get(column)).matches())
        .anyMatch(column -> allBelowMatch(rows, column, NUMBER_OR_TIME));
  }

  private static boolean startsWithValue(List<List<String>> rows) {
    List<String> first = rows.get(0);
    // Programs name columns 0, 1, 2 or 1, 2, 3 when they know nothing better.
    if (Collections.indexOfSubList(first, List.of("0", "1")) >= 0
        || Collections.indexOfSubList(first, List.of("1", "2")) >= 0) {
      return false;
    }
    return IntStream.range(0, first.size())
        .filter(column -> NUMBER_OR_TIME.matcher(first.get(column)).matches())
        .anyMatch(
            column ->
                !PERIOD.matcher(first.get(column)).matches()
                    || allBelowMatch(rows, column, PERIOD));
  }

  private static boolean allBelowMatch(List<List<String>> rows, int column, Pattern pattern) {
    List<String> below =
        rows.stream().skip(1).map(row -> row.get(column)).filter(cell -> !cell.isEmpty()).toList();
    return !below.isEmpty() && below.stream().allMatch(pattern.asMatchPredicate());
  }

  private static List<List<String>> firstRows(TableFile part, Configuration conf)
      throws IOException {
    List<List<String>> rows = new ArrayList<>();
    List<Chunk> chunks = part.chunks(Long.MAX_VALUE / 2);
    if (chunks.isEmpty()) {
      return rows;
    }
    List<Integer> columns = IntStream.range(0, part.schema().size()).boxed().toList();
    try (BatchReader reader =
        part.read(chunks.get(0), new Scan(columns, Scan.RangeTest.ANY), conf)) {
      Batch batch = reader.nextSound();
      for (int row = 0; batch != null && row < Math.min(ROWS, batch.size); row++) {
        List<String> cells = new ArrayList<>();
        for (int column : columns) {
          Slice cell = batch.columns[column].cell(row, new Slice());
          cells.add(cell == null ? "" : cell.text().strip());
        }
        rows.add(cells);
      }
    }
    return rows;
  }
}
