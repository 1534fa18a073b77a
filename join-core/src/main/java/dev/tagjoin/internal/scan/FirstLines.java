package dev.tagjoin.internal.scan;

import dev.tagjoin.internal.base.batch.Batch;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.base.wording.ColumnNames;
import dev.tagjoin.internal.files.Parallel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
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
  // Tables are often given a column for each year, month or day.
  private static final Pattern PERIOD = Pattern.compile("(19|20)\\d\\d([-/.]\\d\\d){0,2}");

  private FirstLines() {}

  /**
   * Whether the first lines of these parts, which were inspected without a header, prove to be
   * rows.
   */
  static boolean areRows(List<TableFile> parts, Configuration conf) throws IOException {
    List<List<List<String>>> heads =
        Parallel.map(parts, part -> firstRows(part, conf)).stream()
            .filter(rows -> !rows.isEmpty())
            .toList();
    // The headers of one table have the same names, though not always in the same order.
    long firstLines =
        heads.stream()
            .map(rows -> rows.get(0).stream().map(ColumnNames::fold).sorted().toList())
            .distinct()
            .count();
    return firstLines != 1 || startsWithRow(heads.get(0));
  }

  private static boolean startsWithRow(List<List<String>> rows) {
    List<String> first = rows.get(0);
    boolean hasValue = false;
    for (int column = 0; column < first.size(); column++) {
      int index = column;
      String top = first.get(column);
      List<String> below =
          rows.stream().skip(1).map(row -> row.get(index)).filter(cell -> !cell.isEmpty()).toList();
      if (NUMBER_OR_TIME.matcher(top).matches()) {
        hasValue |=
            !PERIOD.matcher(top).matches()
                || (!below.isEmpty() && below.stream().allMatch(PERIOD.asMatchPredicate()));
      } else if (below.contains(top)) {
        hasValue = true;
      } else if (!top.isEmpty()
          && !below.isEmpty()
          && below.stream().allMatch(NUMBER_OR_TIME.asMatchPredicate())) {
        return false;
      }
    }
    return hasValue;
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
