package dev.tagjoin.bench.data;

import java.sql.SQLException;

/**
 * The number of rows and the sum of their hashes, which cover the values and the columns' names and
 * types. Neither quoting nor the order of rows or files changes it.
 */
public record Digest(long rows, String checksum) {
  static Digest of(String query) throws SQLException {
    String both =
        DuckDb.run(
            "SELECT concat(count(*), ' ', sum(hash(hash(t), hash(typeof(t))))) FROM ("
                + query
                + ") t");
    int space = both.indexOf(' ');
    return new Digest(Long.parseLong(both.substring(0, space)), both.substring(space + 1));
  }
}
