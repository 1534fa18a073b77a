package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.Applying;
import dev.tagjoin.testing.Duck;
import java.sql.SQLException;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A lookup of many wide rows, whose text gets dictionaries and which lie in records, against
 * DuckDB.
 */
class LargeLookupTest extends Applying {
  // The column "turns" has few values at first, and then many.
  private static final String COLUMNS =
      "nullif('s' || mod(i, 5), 's0') few, 'u' || i many, 't' || if(i < 40000, mod(i, 9), i) turns,"
          + " NULL::VARCHAR never, nullif(mod(i, 11), 0) small, i * 1000 big, i seq";

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl"})
  void eachKeyGetsItsLastChange(String format) throws SQLException {
    Path table =
        parquet("SELECT i k, " + COLUMNS.replace("i seq", "-1 seq") + " FROM range(120000) t(i)");
    String rows = "SELECT mod(i * 7919, 70001) * 2 k, " + COLUMNS + " FROM range(100000) t(i)";
    Path changes = work.path("changes." + format);
    Duck.run("COPY (" + rows + ") TO ?", changes);
    Path out = work.path("out.parquet");

    JoinReport report =
        TableJoin.apply(Table.at(table).key("k"), Table.at(changes).key("k"))
            .orderChangesBy("seq")
            .writeTo(TableSink.file(out))
            .run();

    assertThat(report.plan().strategy()).isEqualTo(Strategy.BROADCAST);
    String digest =
        "SELECT count(*), sum(hash(k, few, many, turns, never, small, big, seq::BIGINT)) FROM ";
    assertThat(Duck.run(digest + "read_parquet(?)", out))
        .isEqualTo(
            Duck.run(
                digest
                    + "(SELECT DISTINCT ON (k) * FROM (FROM read_parquet(?) UNION ALL "
                    + rows
                    + ") ORDER BY k, seq DESC)",
                table));
  }
}
