package dev.tagjoin.examples;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.Direction;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import java.time.Duration;
import java.time.Instant;
import org.apache.hadoop.fs.Path;

/** Gives each trade the quote closest to its time, if that is at most a minute away. */
public final class AsOfJoin {
  private AsOfJoin() {}

  /** A line {@code symbol,time,value}: a trade's id or a quote's price. */
  record Tick(String symbol, Instant time, String value) {
    static Tick parse(String line) {
      String[] fields = line.split(",", -1);
      return new Tick(fields[0], Instant.parse(fields[1]), fields[2]);
    }
  }

  @SuppressWarnings("NullAway") // It cannot see that a column's function may return null.
  public static JoinReport run(Path tradePath, Path quotePath, Direction direction, Path out) {
    // snippet: as-of
    Source<Tick> trades =
        Source.lines("trades", tradePath, Tick::parse)
            .key(KeyExtractor.ofText(Tick::symbol))
            .sortedBy(KeyExtractor.ofInstant(Tick::time));
    Source<Tick> quotes =
        Source.lines("quotes", quotePath, Tick::parse)
            .key(KeyExtractor.ofText(Tick::symbol))
            .sortedBy(KeyExtractor.ofInstant(Tick::time));
    return Join.left(trades, quotes)
        .asOf(direction)
        .tolerance(Duration.ofMinutes(1))
        .column("trade", row -> row.get(trades).value())
        .column("price", row -> row.find(quotes).map(Tick::value).orElse(null))
        .writeTo(TableSink.folder(out))
        .run();
    // end
  }
}
