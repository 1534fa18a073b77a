package dev.tagjoin.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.Direction;
import dev.tagjoin.result.JoinReport;
import java.io.IOException;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The examples that choose partners by more than two equal keys. */
class MatchingExamplesTest {
  private final Workspace files;
  private final Path out;

  MatchingExamplesTest(@TempDir java.nio.file.Path folder) {
    files = new Workspace(folder);
    out = files.path("out");
  }

  private Path customers() throws IOException {
    return files.write("customers.csv", "id,name", "1,north", "2,south", "3,west");
  }

  private Path orders() throws IOException {
    return files.write(
        "orders.csv",
        "customer,day,item",
        "1,2024-03-01,ink",
        "1,2024-03-01,pen",
        "1,2023-12-31,pad",
        "2,2024-01-05,cup",
        "4,2024-01-06,mat");
  }

  @Test
  void threeSourcesNeedAnOrderButNoPhone() throws IOException {
    Path phones = files.write("phones.csv", "customer,number", "2,22", "2,23", "3,33");
    ThreeSources.run(customers(), orders(), phones, out);

    assertThat(files.rows("out", "name,item,number"))
        .containsExactlyInAnyOrder(
            "north,ink,", "north,pen,", "north,pad,", "south,cup,22", "south,cup,23");
  }

  @Test
  void latestOrderTakesTheLaterLineOfOneDay() throws IOException {
    LatestOrder.run(customers(), orders(), out);

    assertThat(files.rows("out", "name,item")).containsExactlyInAnyOrder("north,pen", "south,cup");
  }

  @Test
  void rangeJoinKeepsAParcelThatNoRateCovers() throws IOException {
    Path parcels =
        files.write(
            "parcels",
            "light,A,499,sent",
            "edge,A,500,sent",
            "heavy,A,2000,sent",
            "dropped,A,1,cancelled",
            "far,B,1,sent");
    Path rates = files.write("rates", "A,0,500,3.50", "A,500,2000,6.00");
    JoinReport report = RangeJoin.run(parcels, rates, out);

    assertThat(files.rows("out", "parcel,price"))
        .containsExactlyInAnyOrder("light,3.50", "edge,6.00", "heavy,", "far,");
    assertThat(report.inputs().get("parcels").filtered()).isEqualTo(1);
  }

  @ParameterizedTest
  @EnumSource
  void asOfJoinBreaksTiesAsDocumented(Direction direction) throws IOException {
    Path trades =
        files.write(
            "trades",
            "X,2024-01-01T10:00:00Z,equal",
            "X,2024-01-01T10:00:30Z,midway",
            "X,2024-01-01T10:00:31Z,later",
            "X,2024-01-01T10:02:00Z,limit",
            "X,2024-01-01T10:02:00.001Z,stale",
            "Y,2024-01-01T10:00:00Z,unquoted");
    Path quotes =
        files.write(
            "quotes",
            "X,2024-01-01T10:01:00Z,3",
            "X,2024-01-01T10:00:00Z,1",
            "X,2024-01-01T10:01:00Z,4",
            "X,2024-01-01T10:00:00Z,2");
    AsOfJoin.run(trades, quotes, direction, out);

    String expected =
        switch (direction) {
          case BACKWARD -> "equal,2 midway,2 later,2 limit,4 stale, unquoted,";
          case FORWARD -> "equal,1 midway,3 later,3 limit, stale, unquoted,";
          case NEAREST -> "equal,2 midway,2 later,3 limit,4 stale, unquoted,";
        };
    assertThat(files.rows("out", "trade,price")).containsExactlyInAnyOrder(expected.split(" "));
  }

  @Test
  void aBookingClashesWithLoudRepairsThatItMeets() throws IOException {
    Path bookings =
        files.write(
            "bookings.csv",
            "room,guest,start,end",
            "1,\"Ann, Dr\",2026-01-01,2026-01-03",
            "1,Bo,2026-01-03,2026-01-09",
            "2,Cy,2026-01-01,2026-01-09");
    Path repairs =
        files.write(
            "repairs.csv",
            "room,job,noise,start,end",
            "1,floor,loud,2026-01-02,2026-01-03",
            "1,roof,loud,2026-01-08,",
            "2,paint,none,2026-01-02,");

    TimeJoins.clashes(bookings, repairs, out);

    assertThat(files.rows("out", "guest,job"))
        .containsExactlyInAnyOrder("\"Ann, Dr\",floor", "Bo,roof");
  }

  @Test
  void aSaleGetsTheRateOfAnEarlierDay() throws IOException {
    TimeJoins.earlierRates(
        files.write("sales.csv", "day,sum", "2026-01-01,5", "2026-01-02,6"),
        files.write("rates.csv", "day,rate", "2026-01-01,1.1", "2026-01-02,1.2"),
        out);

    assertThat(files.rows("out", "day,sum,rate"))
        .containsExactlyInAnyOrder("2026-01-01,5,", "2026-01-02,6,1.1");
  }
}
