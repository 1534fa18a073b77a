package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.Comparison;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.InWorkspace;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A diff says why the values of a column differ, and what would accept that. */
class DiffCausesTest extends InWorkspace {
  private static final int ROWS = 300;
  private static final Instant START = Instant.parse("2026-01-01T12:00:01Z");

  private final Map<String, List<IntFunction<Object>>> columns = new LinkedHashMap<>();

  private void column(String name, IntFunction<Object> before, IntFunction<Object> after) {
    columns.put(name, List.of(before, after));
  }

  private Table side(int side) {
    return table(
        IntStream.range(0, ROWS)
            .mapToObj(
                row ->
                    columns.values().stream()
                        .map(both -> both.get(side).apply(row).toString())
                        .collect(Collectors.joining(",", row + ",", "\n")))
            .collect(Collectors.joining("", "k," + String.join(",", columns.keySet()) + "\n", "")));
  }

  private static Instant time(int row) {
    return START.plusSeconds(row * 86_400L);
  }

  private static LocalDateTime clock(int row, String zone) {
    return LocalDateTime.ofInstant(time(row), ZoneId.of(zone));
  }

  private static List<String> causes(JoinReport report) {
    return report.comparison().orElseThrow().differingColumns().stream()
        .flatMap(
            column ->
                column.causes().stream()
                    .map(
                        cause ->
                            column.name() + ": " + cause.description() + " " + cause.options()))
        .toList();
  }

  @Test
  void textShowsItsCausesHoweverTheWorkIsSplit() {
    column("pad", row -> "a", row -> row == 7 ? "b" : "a  ");
    column("name", row -> "Ök", row -> row < 100 ? "öK" : row < 103 ? " ök" : "Ök");
    column("n", row -> row, row -> row + ".0");
    column("price", row -> row + ".1234", row -> row + ".12");
    column("fee", row -> row, row -> row < 20 ? -row - 1 : row + 100);
    column("other", row -> row + ".25", row -> row * 7 + 1);
    column("code", row -> "A" + row, row -> row == 0 ? "5" : "B" + row);
    column("at", row -> clock(row, "-05:00"), row -> clock(row, "Z"));
    column("us", row -> clock(row, "America/New_York"), DiffCausesTest::time);
    column("de", DiffCausesTest::time, row -> clock(row, "Europe/Berlin"));
    column("uk", row -> clock(row, "Europe/London"), row -> clock(row, "Z"));
    column("late", DiffCausesTest::time, row -> time(row).plusSeconds(5_400));
    column("cut", row -> time(row).plusNanos(1 + row * 3_000_000L), DiffCausesTest::time);
    JoinReport report = report(TableJoin.diff(side(0), side(1)));

    assertThat(causes(report))
        .containsExactly(
            "pad: 299 of 300 differ only by trailing spaces [trimValues()]",
            "name: 100 of 103 differ only by case [ignoreValueCase()]",
            "name: 3 of 103 differ only by spaces and case [trimValues(), ignoreValueCase()]",
            "n: all 300 differ only in how the number is spelled [within(n=0)]",
            "price: always 0.0034 less [within(price=0.0034)]",
            "fee: 280 of 300 are 100 more [within(fee=100)]",
            "at: always 5 hours later"
                + " [timeZone(ZoneId.of(\"UTC-05:00\")) on the left table, within(at=0s)]",
            "us: always 4 hours or 5 hours later, as in a zone with summer time"
                + " [timeZone(ZoneId.of(\"America/New_York\")) on the left table, within(us=0s)]",
            "de: always 1 hour or 2 hours later, as in a zone with summer time"
                + " [timeZone(ZoneId.of(\"Europe/Berlin\")) on the right table, within(de=0s)]",
            "uk: always 1 hour earlier"
                + " [timeZone(ZoneId.of(\"Europe/London\")) on the left table, within(uk=0s)]",
            "late: always 1 hour 30 minutes later [within(late=90m)]",
            "cut: all 300 differ only by rounding [within(cut=1s)]");
    List<Comparison.Column> found = report.comparison().orElseThrow().differingColumns();
    assertThat(found.get(0).examples().get(0).after()).isEqualTo("b");
    assertThat(found.get(5).largestDifference()).contains(new BigDecimal("1794.75"));
    assertThat(found.get(6).largestDifference()).isEmpty();
    assertThat(report.toString())
        .contains(
            "pad: 299 of 300 differ only by trailing spaces; add trimValues()",
            "fee: the largest difference is 100");
    assertThat(report.toJson()).contains("\"cause\" : \"spaces_and_case\"", "1794.75");

    TableDiff split =
        TableJoin.diff(side(0), side(1)).strategy(Strategy.PACKED).reducers(3).splitSize(20_000);
    assertThat(report(split).comparison()).isEqualTo(report.comparison());
  }

  @Test
  void typedTimesAreShownInOneZone() {
    column("at", row -> clock(row, "+02:00"), row -> time(row).atOffset(ZoneOffset.ofHours(9)));
    column("day", row -> clock(row, "Z").plusMinutes(row), row -> clock(row, "Z").toLocalDate());
    JoinReport report =
        report(
            TableJoin.diff(
                side(0).columnType("at", "timestamp").columnType("day", "timestamp"),
                side(1).columnType("day", "date")));

    assertThat(causes(report))
        .containsExactly(
            "at: always 2 hours earlier [timeZone(ZoneId.of(\"UTC+02:00\")) on the left table]",
            "day: all 300 differ only by rounding [within(day=1d)]");
    Comparison.Example example = report.comparison().orElseThrow().examples().get(0);
    Instant time = time(Integer.parseInt(example.key()));
    assertThat(example.beforeInstant()).contains(time.plusSeconds(7_200));
    assertThat(example.afterInstant()).contains(time);
    assertThat(report.toHtml()).contains("<ins>" + time + "</ins>", "from " + example.after());
  }

  @Test
  void aZoneIsNoRemedyWhereMostTimesAgree() {
    column("at", row -> clock(row, row < 9 ? "-05:00" : "Z"), row -> clock(row, "Z"));
    assertThat(causes(report(TableJoin.diff(side(0), side(1)))))
        .containsExactly("at: always 5 hours later [within(at=5h)]");
  }
}
