package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TaskFunction;
import dev.tagjoin.testing.Event;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Oracle;
import dev.tagjoin.testing.Results;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.io.Text;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Conditions, filters, first and last matches and as-of joins against DuckDB, on seeded rows. */
class PairwiseJoinTest extends InWorkspace {
  private Random random;
  private List<List<Event>> tables;
  private Source<Event> left;
  private Source<Event> right;

  static Stream<Arguments> typesAndStrategies() {
    return Arrays.stream(JoinType.values())
        .flatMap(
            type ->
                Stream.of(Strategy.SORTED, Strategy.PACKED, Strategy.AUTO)
                    .map(strategy -> Arguments.of(type, strategy)));
  }

  static Stream<Arguments> typesAndDirections() {
    return Arrays.stream(JoinType.values())
        .flatMap(
            type ->
                Arrays.stream(Direction.values()).map(direction -> Arguments.of(type, direction)));
  }

  private void draw(Object... test) {
    random = new Random(Words.mix(Arrays.toString(test).hashCode() + Long.getLong("seed", 1)));
    use(Event.random(random, 0), Event.random(random, 1000));
  }

  private void use(List<Event> leftRows, List<Event> rightRows) {
    tables = List.of(leftRows, rightRows);
    left = Event.source("left", leftRows, work);
    right = Event.source("right", rightRows, work);
  }

  private Results.Done run(Join join) {
    return Results.of(
        Results.strained(join, random).reducers(2 + random.nextInt(3)),
        Event.ids(List.of(left, right)));
  }

  private static TaskFunction<Row, Boolean> within(Source<Event> left, Source<Event> right) {
    return row ->
        row.get(left).time() != null
            && row.get(right).time() != null
            && Math.abs(row.get(left).time() - row.get(right).time()) <= 2;
  }

  @ParameterizedTest
  @MethodSource("typesAndStrategies")
  void conditionMeansWhatOnDoes(JoinType type, Strategy strategy) throws SQLException {
    draw(type, strategy);
    Join join = Join.of(type, left, right).on(within(left, right)).strategy(strategy);

    Results.Done done =
        strategy == Strategy.AUTO
            ? Results.of(join.splitSize(500), Event.ids(List.of(left, right)))
            : run(join.primary(random.nextBoolean() ? left : right));

    assertAgrees(done, type, "a.k = b.k AND abs(a.t - b.t) <= 2");
  }

  @ParameterizedTest
  @EnumSource(JoinType.class)
  void takesTheFirstOrLastMatchInSortOrder(JoinType type) throws SQLException {
    for (boolean first : new boolean[] {true, false}) {
      draw(type, first);
      boolean conditional = random.nextBoolean();
      right.sortedBy(KeyExtractor.<Event>ofInt(Event::time).descending());
      Join join =
          first ? Join.of(type, left, right).firstMatch() : Join.of(type, left, right).lastMatch();

      Results.Done done = run(conditional ? join.on(within(left, right)) : join);

      assertChooses(
          done,
          type,
          conditional ? "abs(a.t - b.t) <= 2" : "true",
          first ? "b.t DESC NULLS LAST, b.id" : "b.t NULLS FIRST, b.id DESC");
    }
  }

  @ParameterizedTest
  @MethodSource("typesAndDirections")
  void asOfSettlesTiesAsDocumented(JoinType type, Direction direction) throws SQLException {
    draw(type, direction);
    int tolerance = random.nextBoolean() ? 99 : random.nextInt(4);
    Join join = asOf(type, direction);

    Results.Done done = run(tolerance == 99 ? join : join.tolerance(BigDecimal.valueOf(tolerance)));

    String near = "abs(a.t - b.t) <= " + tolerance;
    switch (direction) {
      case BACKWARD -> assertChooses(done, type, near + " AND b.t <= a.t", "b.t DESC, b.id DESC");
      case FORWARD -> assertChooses(done, type, near + " AND b.t >= a.t", "b.t, b.id");
      case NEAREST ->
          assertChooses(
              done,
              type,
              near,
              "abs(a.t - b.t), b.t, CASE WHEN b.t <= a.t THEN -b.id ELSE b.id END");
    }
  }

  @ParameterizedTest
  @CsvSource({"BACKWARD,>=,1", "BACKWARD,>=,2", "FORWARD,<=,1", "FORWARD,<=,2"})
  void asOfTablesAgreeWithAsofJoin(Direction direction, String comparison, int seed)
      throws SQLException {
    draw(direction, seed);
    // DuckDB leaves ties open.
    Set<List<Integer>> taken = new HashSet<>();
    use(
        tables.get(0),
        tables.get(1).stream()
            .filter(event -> taken.add(Arrays.asList(event.key(), event.time())))
            .toList());
    TableJoin join =
        TableJoin.of(
                JoinType.LEFT,
                table("id,k,t\n" + Event.lines(tables.get(0))),
                table("id,k,t\n" + Event.lines(tables.get(1))))
            .asOf("t", "t", direction)
            .select("id", "id_right")
            .memory(64)
            .reducers(3);

    List<String> lines = lines(join);

    try (Oracle oracle = new Oracle(tables)) {
      // DuckDB's ASOF JOIN pairs two null times, unlike its other joins.
      assertThat(lines.subList(1, lines.size()))
          .isEqualTo(
              oracle.rows(
                  "SELECT a.id, b.id FROM a ASOF LEFT JOIN (FROM b WHERE t IS NOT NULL) b ON a.k = b.k AND a.t "
                      + comparison
                      + " b.t"));
    }
  }

  @Test
  void asOfComparesTimesAcrossOffsets() {
    TableJoin join =
        TableJoin.of(
                JoinType.LEFT,
                table("k,t\n1,2026-03-04T12:00:00+02:00\n1,2026-03-04 10:30:00\n"),
                table("k,t,p\n1,2026-03-04T09:59:59.5Z,early\n1,2026-03-04T10:00:01Z,late\n"))
            .asOf("t", "t", Direction.BACKWARD)
            .tolerance(Duration.ofMinutes(5))
            .select("t", "p");

    assertThat(lines(join))
        .containsExactly("t,p", "2026-03-04 10:30:00,", "2026-03-04T12:00:00+02:00,early");
  }

  @Test
  void filtersApplyBeforeTheJoin() throws SQLException {
    draw("filter");
    left.filter(event -> event.id() % 3 > 0);
    right.filter(event -> event.id() % 2 > 0).filter(event -> event.time() != null);

    Results.Done done = run(Join.full(left, right));

    try (Oracle oracle = new Oracle(tables)) {
      assertThat(done.lines())
          .isEqualTo(
              oracle.rows(
                  "SELECT a.id, b.id FROM (FROM a WHERE id % 3 > 0) a FULL JOIN (FROM b WHERE id % 2 > 0 AND t IS NOT NULL) b ON a.k = b.k"));
    }
    assertThat(done.report().inputs().get("left").filtered())
        .isEqualTo((tables.get(0).size() + 2) / 3);
  }

  @Test
  void refusesWhatCannotBeExact() {
    draw("refusals");
    // A format's own files cannot take the rows that only the client can settle.
    Sink<Row> foreign =
        Sink.sequenceFile(work.fresh(), Text.class, Text.class)
            .from(row -> Map.entry(new Text(), new Text()));
    assertThatThrownBy(
            Join.full(left, right)
                    .on(within(left, right))
                    .hotKey(1)
                    .reducers(2)
                    .select(row -> row)
                    .writeTo(foreign)
                ::run)
        .hasMessageContaining("no single reducer");
    assertThatThrownBy(
            Join.full(left, right).strategy(Strategy.BROADCAST).select(row -> row).writeTo(foreign)
                ::run)
        .hasMessageContaining("no single mapper");

    assertRefused(Join.inner(left, right).firstMatch().primary(left), "must be right");
    Source<Event> ordered = left.copy().sortedBy(KeyExtractor.ofInt(Event::time));
    assertRefused(Join.inner(ordered, right).strategy(Strategy.PACKED), "rows in order");
  }

  private void assertRefused(Join join, String reason) {
    assertThatThrownBy(() -> Results.of(join, Row::toString))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining(reason);
  }

  private Join asOf(JoinType type, Direction direction) {
    return Join.of(
            type,
            left.sortedBy(KeyExtractor.ofInt(Event::time)),
            right.sortedBy(KeyExtractor.ofInt(Event::time)))
        .asOf(direction);
  }

  private void assertChooses(Results.Done done, JoinType type, String condition, String order)
      throws SQLException {
    List<Event> chosen;
    try (Oracle oracle = new Oracle(tables)) {
      chosen =
          oracle
              .rows(
                  "SELECT a.id, a.k, (SELECT b.id FROM b WHERE a.k = b.k AND "
                      + condition
                      + " ORDER BY "
                      + order
                      + " LIMIT 1) FROM a")
              .stream()
              .map(Event::parse)
              .toList();
    }
    // Each left row's time now holds the id of its partner.
    tables = List.of(chosen, tables.get(1));
    assertAgrees(done, type, "a.t = b.id");
  }

  private void assertAgrees(Results.Done done, JoinType type, String condition)
      throws SQLException {
    try (Oracle oracle = new Oracle(tables)) {
      assertThat(done.lines()).isEqualTo(oracle.pairs(type, condition));
      assertThat(done.report().inputs().get("left").matched())
          .isEqualTo(tables.get(0).size() - oracle.lone("a", "b", condition).size());
      assertThat(done.report().inputs().get("right").matched())
          .isEqualTo(tables.get(1).size() - oracle.lone("b", "a", condition).size());
    }
  }
}
