package dev.tagjoin.testing;

import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.option.JoinType;
import java.io.File;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.apache.hadoop.fs.Path;

/** Short ways to read and write a whole table. */
public abstract class WithLakes extends InWorkspace {
  /** A join whose result is the table itself. */
  protected TableJoin copy(Table table) {
    return TableJoin.of(JoinType.ANTI, table.key("1"), table("k\n"));
  }

  protected TableJoin copy(String words) {
    return copy(Table.at(work.file(words.replace(' ', '\n') + "\n")));
  }

  /** The header and the sorted rows, with spaces between them. */
  protected String read(Table table) {
    return String.join(" ", lines(copy(table)));
  }

  protected String read(Path table) {
    return read(Table.at(table));
  }

  /** Has DuckDB write a Parquet file. */
  protected static long parquet(Path file, String query, String options) throws SQLException {
    File local = Workspace.local(file);
    local.getParentFile().mkdirs();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement sql = duck.createStatement()) {
      sql.execute("COPY (" + query + ") TO '" + local + "' (FORMAT parquet" + options + ")");
    }
    return local.length();
  }

  protected static File local(String location) {
    return Workspace.local(new Path(location));
  }
}
