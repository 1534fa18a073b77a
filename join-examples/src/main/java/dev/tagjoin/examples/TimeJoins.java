package dev.tagjoin.examples;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.Table;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.Closed;
import dev.tagjoin.option.Direction;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TableRow;
import org.apache.hadoop.fs.Path;

/** Joins of tables along time, without a key or with a further condition. */
@SuppressWarnings("NullAway") // It cannot see that an extractor's function may return null.
public final class TimeJoins {
  private TimeJoins() {}

  /** Pairs each booking with the repairs in its room that are loud and meet it. */
  public static JoinReport clashes(Path bookingPath, Path repairPath, Path out) {
    // snippet: overlaps
    Source<TableRow> bookings = Source.table("bookings", Table.at(bookingPath).key("room"));
    Source<TableRow> repairs = Source.table("repairs", Table.at(repairPath).key("room"));
    return Join.inner(bookings, repairs)
        .overlaps(
            KeyExtractor.ofInstant(row -> row.get(bookings).getInstant("start")),
            KeyExtractor.ofInstant(row -> row.get(bookings).getInstant("end")),
            KeyExtractor.ofInstant(row -> row.get(repairs).getInstant("start")),
            KeyExtractor.ofInstant(row -> row.get(repairs).getInstant("end")))
        .closed(Closed.LOW)
        .openEnds()
        .on(row -> row.get(repairs).get("noise").equals("loud"))
        .columnsOf(bookings, "guest")
        .columnsOf(repairs, "job")
        .writeTo(TableSink.folder(out))
        .run();
    // end
  }

  /** Gives each sale the last rate from before its day. */
  public static JoinReport earlierRates(Path salePath, Path ratePath, Path out) {
    // snippet: keyless-as-of
    KeyExtractor<TableRow> day = KeyExtractor.ofInstant(row -> row.getInstant("day"));
    Source<TableRow> sales = Source.table("sales", Table.at(salePath)).sortedBy(day);
    Source<TableRow> rates = Source.table("rates", Table.at(ratePath)).sortedBy(day);
    return Join.left(sales, rates)
        .asOf(Direction.BACKWARD)
        .strict()
        .columnsOf(sales)
        .columnsOf(rates, "rate")
        .writeTo(TableSink.folder(out))
        .run();
    // end
  }
}
