package dev.tagjoin.testing;

import static java.util.stream.Collectors.joining;

import dev.tagjoin.Table;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Rows in the order of their input, with the column {@code id} and those that are named here. */
public record DrawnTable(Map<String, Spelling> columns, List<Row> rows) {
  /** A row, whose values lack those that are null. */
  public record Row(int id, Map<String, BigDecimal> values) {
    public @Nullable BigDecimal get(String column) {
      return values.get(column);
    }
  }

  /** Writes the rows to a folder of one to three files, as CSV or as typed Parquet. */
  public Table write(Workspace work, Random random) throws IOException, SQLException {
    Path folder = work.fresh();
    Files.createDirectories(Workspace.local(folder).toPath());
    boolean typed = random.nextBoolean();
    int files = 1 + random.nextInt(3);
    for (int file = 0; file < files; file++) {
      String text =
          csv(rows.subList(rows.size() * file / files, rows.size() * (file + 1) / files), random);
      if (typed) {
        toParquet(work.file(text), new Path(folder, "part-" + file + ".parquet"));
      } else {
        work.file(folder.getName() + "/part-" + file + ".csv", text);
      }
    }
    return Table.at(folder);
  }

  private String csv(List<Row> part, Random random) {
    StringBuilder text = new StringBuilder("id," + String.join(",", columns.keySet()) + "\n");
    for (Row row : part) {
      text.append(row.id());
      columns.forEach(
          (name, spelling) -> {
            BigDecimal value = row.get(name);
            text.append(',').append(value == null ? "" : spelling.text(value, random));
          });
      text.append('\n');
    }
    return text.toString();
  }

  private void toParquet(Path text, Path parquet) throws SQLException {
    String types =
        Stream.concat(
                Stream.of("id: 'INTEGER'"),
                columns.entrySet().stream()
                    .map(column -> column.getKey() + ": '" + column.getValue().sqlType + "'"))
            .collect(joining(", "));
    Duck.run(
        "COPY (FROM read_csv(?, header = true, auto_detect = false, columns = {"
            + types
            + "})) TO ?",
        text,
        parquet);
  }
}
