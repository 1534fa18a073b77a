package dev.tagjoin.examples;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.Closed;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import org.apache.hadoop.fs.Path;

/** Finds the postage of each parcel that is not cancelled, by its zone and its range of weight. */
public final class RangeJoin {
  private RangeJoin() {}

  /** A line {@code id,zone,grams,status}. */
  record Parcel(String id, String zone, int grams, boolean cancelled) {
    static Parcel parse(String line) {
      String[] fields = line.split(",", -1);
      return new Parcel(
          fields[0], fields[1], Integer.parseInt(fields[2]), fields[3].equals("cancelled"));
    }
  }

  /** A line {@code zone,fromGrams,belowGrams,price}. */
  record Rate(String zone, int fromGrams, int belowGrams, String price) {
    static Rate parse(String line) {
      String[] fields = line.split(",", -1);
      return new Rate(
          fields[0], Integer.parseInt(fields[1]), Integer.parseInt(fields[2]), fields[3]);
    }
  }

  @SuppressWarnings("NullAway") // It cannot see that a column's function may return null.
  public static JoinReport run(Path parcelPath, Path ratePath, Path out) {
    // snippet: range
    Source<Parcel> parcels =
        Source.lines("parcels", parcelPath, Parcel::parse)
            .key(KeyExtractor.ofText(Parcel::zone))
            .filter(parcel -> !parcel.cancelled());
    Source<Rate> rates =
        Source.lines("rates", ratePath, Rate::parse).key(KeyExtractor.ofText(Rate::zone));
    return Join.left(parcels, rates)
        .between(
            KeyExtractor.ofInt(row -> row.get(parcels).grams()),
            KeyExtractor.ofInt(row -> row.get(rates).fromGrams()),
            KeyExtractor.ofInt(row -> row.get(rates).belowGrams()))
        .closed(Closed.LOW)
        .column("parcel", row -> row.get(parcels).id())
        .column("price", row -> row.find(rates).map(Rate::price).orElse(null))
        .writeTo(TableSink.folder(out))
        .run();
    // end
  }
}
