package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Skew;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.testing.Event;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Oracle;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.Strain;
import dev.tagjoin.testing.Workspace;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every join type, strategy, primary side and reducer count against DuckDB, on seeded rows. */
class JoinMatrixTest extends InWorkspace {
  record Case(
      JoinType type, Strategy strategy, int primary, int reducers, boolean tables, long seed) {}

  static List<Case> cases() {
    List<Case> cases = new ArrayList<>();
    long seed = Long.getLong("seed", 1) * 1000;
    for (JoinType type : JoinType.values()) {
      for (Strategy strategy : List.of(Strategy.SORTED, Strategy.PACKED)) {
        for (int primary = 0; primary < 2; primary++) {
          for (int reducers : new int[] {1, 5}) {
            cases.add(new Case(type, strategy, primary, reducers, true, seed++));
            cases.add(new Case(type, strategy, primary, reducers, false, seed++));
          }
        }
      }
      for (int primary = 0; primary < 2; primary++) {
        cases.add(new Case(type, Strategy.BROADCAST, primary, 1, true, seed++));
        cases.add(new Case(type, Strategy.BROADCAST, primary, 1, false, seed++));
      }
    }
    return cases;
  }

  @ParameterizedTest
  @EnumSource(JoinType.class)
  void severalBucketsForAReducerAgreeWithSqlOnSpreadKeys(JoinType type) throws SQLException {
    Random random = new Random(Words.mix(Long.getLong("seed", 1) + type.ordinal()));
    Path left =
        work.file(
            rows(
                20_000,
                row ->
                    row % 50 == 0
                        ? ""
                        : random.nextInt(3) == 0 ? random.nextInt(2) : random.nextInt(9000)));
    Path right =
        work.file(rows(6000, row -> row < 3 ? 0 : row % 4 == 0 ? -1 : 2 + random.nextInt(9000)));
    Path out = work.fresh();
    JoinReport report =
        TableJoin.of(type, Table.at(left).key("k"), Table.at(right).key("k"))
            .keepKeys()
            .reducers(3)
            .memory(1 << 15)
            .writeTo(TableSink.folder(out))
            .run();
    assertThat(Strain.bucketsPerReducer(report.plan())).isGreaterThan(1);
    assertThat(report.plan().spreadKeys()).contains("0", "1");
    try (Oracle oracle = new Oracle(List.of())) {
      oracle.load("a", left, "INT");
      oracle.load("b", right, "INT");
      assertThat(Workspace.lines(out, 1).stream().sorted().toList())
          .isEqualTo(oracle.rows("FROM a " + type + " JOIN b ON a.k = b.k"));
      assertThat(report.inputs().get("right").matched())
          .isEqualTo(oracle.count("SELECT count(*) FROM b SEMI JOIN a ON a.k = b.k"));
    }
  }

  @ParameterizedTest
  @MethodSource("cases")
  void agreesWithSql(Case test) throws SQLException {
    Random random = new Random(Words.mix(test.seed()));
    List<Event> left = Event.random(random, 0);
    List<Event> right = random.nextInt(8) == 0 ? left : Event.random(random, 1000);
    boolean nullsMatch = random.nextInt(4) == 0;
    String condition = nullsMatch ? "a.k IS NOT DISTINCT FROM b.k" : "a.k = b.k";
    Path unmatched = work.fresh();
    Consumer<JoinSettings<?>> tuning = join -> tune(join, test, random, nullsMatch, unmatched);
    boolean tables = test.tables();

    Results.Done done =
        tables ? joinTables(test, left, right, tuning) : joinRecords(test, left, right, tuning);

    try (Oracle oracle = new Oracle(List.of(left, right))) {
      assertThat(done.lines()).isEqualTo(oracle.pairs(test.type(), condition));
      assertThat(done.report().outputRows()).isEqualTo(done.lines().size());
      assertThat(done.report().plan().strategy()).isEqualTo(test.strategy());
      for (String side : List.of("left", "right")) {
        boolean isLeft = side.equals("left");
        List<String> lone = oracle.lone(isLeft ? "a" : "b", isLeft ? "b" : "a", condition);
        assertCounts(
            done.report().inputs().get(side), isLeft ? left : right, lone.size(), nullsMatch);
        assertThat(Workspace.lines(new Path(unmatched, side), tables ? 1 : 0))
            .containsExactlyInAnyOrderElementsOf(lone);
      }
      assertThat(done.report().matchesPerRow().values().stream().mapToLong(Long::longValue).sum())
          .isEqualTo(left.size());
    }
  }

  private static void assertCounts(
      JoinReport.Input counts, List<Event> rows, int lone, boolean nullsMatch) {
    long nulls = nullsMatch ? 0 : rows.stream().filter(row -> row.key() == null).count();
    assertThat(List.of(counts.read(), counts.nullKey(), counts.unmatched(), counts.matched()))
        .containsExactly((long) rows.size(), nulls, lone - nulls, (long) rows.size() - lone);
  }

  private static void tune(
      JoinSettings<?> join, Case test, Random random, boolean nullsMatch, Path unmatched) {
    join.strategy(test.strategy()).unmatched(unmatched);
    join.splitSize(600 + random.nextInt(2000));
    if (nullsMatch) {
      join.nullsMatch();
    }
    if (test.strategy() == Strategy.BROADCAST) {
      return;
    }
    join.reducers(test.reducers());

    join.memory(1L << random.nextInt(18));
    join.bloom(random.nextInt(4) == 0 ? Bloom.ON : Bloom.OFF);
    join.skew(random.nextInt(4) > 0 ? Skew.AUTO : Skew.OFF);
    for (int named = random.nextInt(3); named > 0; named--) {
      join.hotKey(named == 1 ? Event.HOT_KEY : random.nextInt(20));
    }
  }

  private Results.Done joinRecords(
      Case test, List<Event> left, List<Event> right, Consumer<JoinSettings<?>> tuning) {
    Source<Event> first = Event.source("left", left, work);
    List<Source<Event>> sources =
        List.of(
            first,
            left != right
                ? Event.source("right", right, work)
                : Source.<Event>lines("right", first.own.paths.get(0), Event::parse)
                    .key(KeyExtractor.ofInt(Event::key)));
    Join join =
        Join.of(test.type(), sources.get(0), sources.get(1)).primary(sources.get(test.primary()));
    tuning.accept(join);
    return Results.of(join, Event.ids(sources));
  }

  private Results.Done joinTables(
      Case test, List<Event> left, List<Event> right, Consumer<JoinSettings<?>> tuning) {
    Path first = work.file("id,k,t\n" + Event.lines(left));
    List<Table> tables =
        List.of(
            Table.at(first).key("k"),
            Table.at(left == right ? first : work.file("id,k,t\n" + Event.lines(right))).key("k"));
    boolean leftOnly = test.type() == JoinType.SEMI || test.type() == JoinType.ANTI;
    Path out = work.fresh();
    TableJoin join =
        TableJoin.of(test.type(), tables.get(0), tables.get(1))
            .primary(tables.get(test.primary()))
            .select(leftOnly ? new String[] {"id"} : new String[] {"id", "id_right"})
            .writeTo(TableSink.folder(out));
    tuning.accept(join);
    JoinReport report = join.run();
    return new Results.Done(
        Workspace.lines(out, 1).stream()
            .map(line -> leftOnly ? line + "," : line)
            .sorted()
            .toList(),
        report);
  }
}
