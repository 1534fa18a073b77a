package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.option.Closed;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Oracle;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.Strain;
import dev.tagjoin.testing.Workspace;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Interval and as-of joins of every type against DuckDB, on seeded rows: rows, counts and unmatched
 * files.
 */
class IntervalJoinTest extends InWorkspace {
  private static final String PADDING = "0".repeat(40);

  private Random random;
  private Path left;
  private Path right;
  private boolean keyed;

  static Stream<Arguments> cases() {
    return Arrays.stream(JoinType.values())
        .flatMap(type -> IntStream.range(0, 4).mapToObj(round -> Arguments.of(type, round)));
  }

  private void draw(Object... test) {
    random = new Random(Words.mix(Arrays.toString(test).hashCode() + Long.getLong("seed", 1)));
    keyed = random.nextBoolean();
    // Values that differ only far behind their start, or are halves, or straddle zero.
    BigDecimal offset =
        new BigDecimal(List.of("0", "-700.5", "123456789012345678901234").get(random.nextInt(3)));
    left = rows(900, offset);
    right = rows(500, offset);
  }

  private Path rows(int count, BigDecimal offset) {
    StringBuilder text = new StringBuilder("id,k,lo,hi,pad\n");
    for (int id = 0; id < count; id++) {
      int low = random.nextInt(1500);
      int length =
          random.nextInt(150) == 0 ? 900 : new int[] {0, 0, 1, 2, 5, -3}[random.nextInt(6)];
      text.append(id)
          .append(',')
          .append(orEmpty(random.nextInt(4) > 0 ? 1 : random.nextInt(9)))
          .append(',')
          .append(orEmpty(offset.add(BigDecimal.valueOf(low))))
          .append(',')
          .append(orEmpty(offset.add(BigDecimal.valueOf(low + length))))
          .append(',')
          .append(PADDING)
          .append('\n');
    }
    return work.file(text.toString());
  }

  private String orEmpty(Object value) {
    return random.nextInt(120) == 0 ? "" : value.toString();
  }

  private Table side(Path file) {
    return keyed ? Table.at(file).key("k") : Table.at(file);
  }

  // Doubling makes whole numbers of halves; doubling again leaves room just inside an open bound.
  private static String bounds(String table, Closed closed, boolean openEnds) {
    String low = table + ".lo * 4" + (closed == Closed.BOTH || closed == Closed.LOW ? "" : " + 1");
    String high =
        table + ".hi * 4" + (closed == Closed.BOTH || closed == Closed.HIGH ? "" : " - 1");
    return openEnds
        ? "coalesce("
            + low
            + ", -"
            + "9".repeat(27)
            + ");coalesce("
            + high
            + ", "
            + "9".repeat(27)
            + ")"
        : low + ";" + high;
  }

  private String overlap(boolean points, Closed closed, boolean openEnds) {
    String[] a = (points ? "a.lo * 4;a.lo * 4" : bounds("a", closed, openEnds)).split(";");
    String[] b = bounds("b", closed, openEnds).split(";");
    return String.format(
            "%s <= %s AND %s <= %s AND %s <= %s AND %s <= %s",
            a[0], b[1], b[0], a[1], a[0], a[1], b[0], b[1])
        + (keyed ? " AND a.k = b.k" : "");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void intervalsOfTablesAgreeWithSql(JoinType type, int round) throws SQLException {
    draw("tables", type, round);
    Closed closed = Closed.values()[random.nextInt(4)];
    boolean openEnds = random.nextBoolean();
    boolean points = round == 0;
    Table a = side(left);
    Table b = side(right);
    TableJoin join = TableJoin.of(type, a, b).closed(closed).primary(random.nextBoolean() ? a : b);
    join = points ? join.between("lo", "lo", "hi") : join.overlaps("lo", "hi", "lo", "hi");
    assertAgrees(
        openEnds ? join.openEnds() : join,
        type,
        "SELECT a.id l, b.id r FROM a, b WHERE " + overlap(points, closed, openEnds));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void asOfTablesAgreeWithSql(JoinType type, int round) throws SQLException {
    draw("as-of", type, round);
    Direction direction = Direction.values()[(round + type.ordinal()) % 3];
    boolean strict = random.nextBoolean();
    int tolerance = random.nextBoolean() ? 9999 : random.nextInt(4);
    TableJoin join =
        TableJoin.of(type, side(left), side(right))
            .asOf("lo", "lo", direction)
            .tolerance(BigDecimal.valueOf(tolerance));
    String side =
        direction == Direction.NEAREST
            ? "true"
            : direction == Direction.BACKWARD ? "b.lo <= a.lo" : "b.lo >= a.lo";
    String ties =
        direction == Direction.FORWARD ? "b.id" : "CASE WHEN b.lo <= a.lo THEN -b.id ELSE b.id END";
    assertAgrees(
        strict ? join.strict() : join,
        type,
        "SELECT a.id l, b.id r FROM a, b WHERE abs(a.lo - b.lo) <= "
            + tolerance
            + " AND "
            + side
            + (strict ? " AND a.lo <> b.lo" : "")
            + (keyed ? " AND a.k = b.k" : "")
            + " QUALIFY row_number() OVER (PARTITION BY a.id ORDER BY abs(a.lo - b.lo), b.lo, "
            + ties
            + ") = 1");
  }

  @ParameterizedTest
  @MethodSource("cases")
  void aConditionNarrowsIntervalsOrSpreadsAHotKey(JoinType type, int round) throws SQLException {
    draw("records", type, round);
    boolean intervals = round < 2;
    keyed |= !intervals;
    Source<TableRow> a = Source.table("left", side(left));
    Source<TableRow> b = Source.table("right", side(right));
    int modulus = intervals ? 2 : 700;
    Join join =
        Join.of(type, a, b)
            .primary(random.nextBoolean() ? a : b)
            .on(
                row ->
                    (Integer.parseInt(row.get(a).values().get(0))
                                + 2 * Integer.parseInt(row.get(b).values().get(0)))
                            % modulus
                        == 0);
    if (intervals) {
      join.overlaps(number(a, "lo"), number(a, "hi"), number(b, "lo"), number(b, "hi"));
    }
    Strain.apply(join, random);
    Results.Done done =
        Results.of(
            join,
            row ->
                row.find(a).map(own -> own.get("id")).orElse("")
                    + ","
                    + row.find(b).map(own -> own.get("id")).orElse(""));
    assertAgrees(
        done,
        type,
        "SELECT a.id l, b.id r FROM a, b WHERE (a.id + 2 * b.id) % "
            + modulus
            + " = 0 AND "
            + (intervals ? overlap(false, Closed.BOTH, false) : "a.k = b.k"),
        null);
    assertThat(done.report().plan().spreadKeys().isEmpty())
        .isEqualTo(done.report().plan().strategy() == Strategy.BROADCAST);
  }

  private static KeyExtractor<Row> number(Source<TableRow> source, String column) {
    return KeyExtractor.ofDecimal(
        row ->
            row.get(source).get(column).isEmpty()
                ? null
                : new BigDecimal(row.get(source).get(column)));
  }

  private void assertAgrees(TableJoin join, JoinType type, String pairs) throws SQLException {
    boolean leftOnly = type == JoinType.SEMI || type == JoinType.ANTI;
    Path out = work.fresh();
    Path unmatched = random.nextBoolean() ? work.fresh() : null;
    Strain.apply(unmatched == null ? join : join.unmatched(unmatched), random);
    JoinReport report =
        join.select(leftOnly ? new String[] {"id"} : new String[] {"id", "id_right"})
            .writeTo(TableSink.folder(out))
            .run();
    assertAgrees(
        new Results.Done(
            Workspace.lines(out, 1).stream()
                .map(line -> leftOnly ? line + "," : line)
                .sorted()
                .toList(),
            report),
        type,
        pairs,
        unmatched);
  }

  private void assertAgrees(Results.Done done, JoinType type, String pairs, Path unmatched)
      throws SQLException {
    try (Oracle oracle = new Oracle(List.of())) {
      oracle.load("a", left, "DECIMAL(30, 1)");
      oracle.load("b", right, "DECIMAL(30, 1)");
      oracle.run("CREATE TABLE p AS SELECT l::INT l, r::INT r FROM (" + pairs + ")");
      String loneLeft = "SELECT id::INT, NULL FROM a WHERE id NOT IN (SELECT l FROM p)";
      String loneRight = "SELECT NULL, id::INT FROM b WHERE id NOT IN (SELECT r FROM p)";
      assertThat(done.lines())
          .as(done.report().plan().toString())
          .isEqualTo(
              oracle.rows(
                  switch (type) {
                    case INNER -> "FROM p";
                    case LEFT -> "FROM p UNION ALL " + loneLeft;
                    case RIGHT -> "FROM p UNION ALL " + loneRight;
                    case FULL -> "FROM p UNION ALL " + loneLeft + " UNION ALL " + loneRight;
                    case SEMI -> "SELECT DISTINCT l, NULL FROM p";
                    case ANTI -> loneLeft;
                  }));
      for (String side : List.of("left", "right")) {
        List<String> lone =
            oracle.rows(side.equals("left") ? loneLeft : loneRight).stream()
                .map(row -> row.replace(",", ""))
                .toList();
        JoinReport.Input counts = done.report().inputs().get(side);
        assertThat(List.of(counts.nullKey() + counts.unmatched(), counts.matched()))
            .as(side)
            .containsExactly((long) lone.size(), (side.equals("left") ? 900L : 500L) - lone.size());
        if (unmatched != null) {
          assertThat(
                  Workspace.lines(new Path(unmatched, side), 1).stream()
                      .map(row -> row.split(",")[0]))
              .containsExactlyInAnyOrderElementsOf(lone);
        }
      }
      if (type != JoinType.SEMI && type != JoinType.ANTI) {
        assertThat(
                done.report().matchesPerRow().entrySet().stream()
                    .filter(rows -> rows.getKey() > 0)
                    .map(rows -> rows.getKey() + "," + rows.getValue()))
            .containsExactlyInAnyOrderElementsOf(
                oracle.rows(
                    "SELECT 1 << floor(log2(n))::INT c, count(*) FROM (SELECT count(*) n FROM p GROUP BY l) GROUP BY c"));
      }
    }
  }

  @Test
  void aJoinWithoutAKeyHasSeveralRangesForEachReducerAndLoadsThemEvenly() {
    Path points = work.file(rows(40_000, row -> row));
    Path blocks =
        work.file(
            "lo,hi\n"
                + IntStream.range(0, 4000)
                    .mapToObj(n -> 10 * n + "," + (10 * n + 6) + "\n")
                    .collect(Collectors.joining()));
    JoinReport report =
        report(
            TableJoin.of(JoinType.INNER, Table.at(points), Table.at(blocks))
                .between("v", "lo", "hi")
                .reducers(4)
                .memory(1 << 16));
    assertThat(report.outputRows()).isEqualTo(28_000);
    assertThat(Strain.bucketsPerReducer(report.plan())).isGreaterThan(1);
    assertThat(report.reducerInputRows()).allMatch(rows -> rows < 1.5 * 44_000 / 4);
  }

  @Test
  void aSemiJoinWithAConditionCountsPartnersOrSaysNothingOfThem() {
    Source<TableRow> a = Source.table("a", table(rows(4, row -> row % 2)));
    Source<TableRow> few = Source.table("b", table(rows(5, row -> 1)));
    Source<TableRow> many = Source.table("b", table(rows(200, row -> 1)));
    assertThat(
            Results.of(Join.semi(a, few).on(row -> true), row -> row.get(a))
                .report()
                .matchesPerRow())
        .isEqualTo(Map.of(0L, 2L, 4L, 2L));
    assertThat(
            Results.of(Join.anti(a, few).on(row -> true), row -> row.get(a))
                .report()
                .matchesPerRow())
        .isEqualTo(Map.of(0L, 2L, 4L, 2L));
    assertThat(
            Results.of(Join.semi(a, many).primary(many).on(row -> true), row -> row.get(a))
                .report()
                .matchesPerRow())
        .isEmpty();
  }

  @Test
  void aSemiJoinTriesNoSecondPartnerThatIsKnownToMatch() {
    Source<TableRow> a = Source.table("a", table(rows(300, row -> 1)));
    Source<TableRow> b = Source.table("b", table(rows(200, row -> 1)));
    TRIES.set(0);
    Results.Done done =
        Results.of(Join.semi(a, b).on(row -> TRIES.incrementAndGet() > 0), row -> row.get(a));
    assertThat(done.lines()).hasSize(300);
    assertThat(done.report().inputs().get("b").matched()).isEqualTo(200);
    assertThat(TRIES).hasValueLessThanOrEqualTo(500);
  }

  private static final AtomicInteger TRIES = new AtomicInteger();

  @Test
  void warnsOfBillionsOfPairsBeforeTryingThem() {
    Source<TableRow> a = Source.table("a", table(rows(50_000, row -> 1)));
    Source<TableRow> b = Source.table("b", table(rows(50_000, row -> 1)));
    Join join =
        Join.inner(a, b).on(row -> true).select(Row::toString).writeTo(Sink.lines(work.fresh()));
    assertThat(join.explain(new Configuration()).toString()).contains("billion pairs", "between(");
  }
}
