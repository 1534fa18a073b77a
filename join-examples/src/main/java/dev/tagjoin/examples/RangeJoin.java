package dev.tagjoin.examples;

import dev.tagjoin.Join;
import dev.tagjoin.Sink;
import dev.tagjoin.Source;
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

    boolean covers(int grams) {
      return fromGrams <= grams && grams < belowGrams;
    }
  }

  public static JoinReport run(Path parcelPath, Path ratePath, Path out) {
    // snippet: range
    Source<Parcel> parcels =
        Source.lines("parcels", parcelPath, Parcel::parse)
            .key(KeyExtractor.ofText(Parcel::zone))
            .filter(parcel -> !parcel.cancelled());
    Source<Rate> rates =
        Source.lines("rates", ratePath, Rate::parse).key(KeyExtractor.ofText(Rate::zone));
    return Join.left(parcels, rates)
        .on(row -> row.get(rates).covers(row.get(parcels).grams()))
        .select(row -> row.get(parcels).id() + "," + row.find(rates).map(Rate::price).orElse(""))
        .writeTo(Sink.lines(out))
        .run();
    // end
  }
}
