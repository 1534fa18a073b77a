package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.result.Reconciliation;
import dev.tagjoin.testing.Condition;
import dev.tagjoin.testing.Condition.Kind;
import dev.tagjoin.testing.DrawnTable;
import dev.tagjoin.testing.Draws;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.MatchModel;
import dev.tagjoin.testing.Spelling;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Matches against a model that sorts all candidate pairs, on seeded rows. */
class OneToOneTest extends InWorkspace {
  private static final List<Strategy> STRATEGIES =
      List.of(Strategy.AUTO, Strategy.PACKED, Strategy.SORTED, Strategy.BROADCAST);

  private static final String STATEMENT =
      """
      ref,day,amount
      A,2026-03-01,10.00
      ,2026-03-02,20
      ,2026-03-09,20
      X,,30
      """;
  private static final String LEDGER =
      """
      ref,day,total
      B,2026-03-03,20.0
      A,2026-04-01,11
      ,2026-03-01,20.00
      """;

  /**
   * The values of the n-th row of a line in which left and right rows take turns. In each line a
   * row's partner depends on rows that are far away: all gaps tie, they grow, they shrink, or many
   * rows share each value.
   */
  private static final List<IntUnaryOperator> LINES =
      List.of(n -> n, n -> n * (n + 1) / 2, n -> -n * (n + 1) / 2, n -> n / 14 * 2 + n % 2, n -> 0);

  private final List<List<Condition>> rules = new ArrayList<>();

  private Draws draws;
  private Random random;
  private DrawnTable left;
  private DrawnTable right;

  static IntStream drawnRounds() {
    return Draws.rounds(8);
  }

  static IntStream denseRounds() {
    return Draws.rounds(2 * STRATEGIES.size());
  }

  private void draw(String test, int round) {
    draws = new Draws(test, round);
    random = draws.random();
  }

  private TableMatch match() throws IOException, SQLException {
    return TableJoin.match(left.write(work, random), right.write(work, random));
  }

  @ParameterizedTest
  @MethodSource("drawnRounds")
  void eachRulePairsTheClosestOfTheRowsThatAreLeft(int round) throws IOException, SQLException {
    draw("rules", round);
    int[] sizes = draws.sizes();
    left = draws.table(sizes[0]);
    right = draws.table(sizes[1]);
    TableMatch match = match();
    addRule(match);
    for (int more = random.nextInt(3); more > 0; more--) {
      addRule(match.orElse());
    }

    assertAgrees(strained(match, round));
  }

  private void addRule(TableMatch match) {
    List<Condition> rule = new ArrayList<>();
    String key = draws.oneOf("", "", "", "k", "k", "w", "n1", "t1");
    if (!key.isEmpty()) {
      rule.add(Condition.comparing(key, Kind.EQUAL, key));
      match.on(key, key);
      switch (key) {
        case "n1" -> match.keyTypes(KeyType.NUMBER);
        case "t1" -> match.keyTypes(KeyType.DATE);
        default -> {}
      }
    }
    for (int count = random.nextInt(key.isEmpty() ? 1 : 0, 4); count > 0; count--) {
      Condition condition = random.nextInt(4) > 0 ? draws.near() : draws.comparison();
      condition.addTo(match);
      rule.add(condition);
    }
    rules.add(rule);
  }

  @ParameterizedTest
  @MethodSource("denseRounds")
  void rowsThatCompeteInLongLinesPairAsIfInOnePlace(int round) throws IOException, SQLException {
    draw("lines", round);
    int first = random.nextInt(2);
    left = turnsInLines(first);
    right = turnsInLines(1 - first);
    TableMatch match = match();
    List<Condition> rule = new ArrayList<>();
    if (round / STRATEGIES.size() % 2 == 0) {
      match.on("k", "k");
      rule.add(Condition.comparing("k", Kind.EQUAL, "k"));
    }
    Condition near = new Condition("n", Kind.NUMBER, "n", new BigDecimal(draws.oneOf(1, 3, 200)));
    near.addTo(match);
    rule.add(near);
    rules.add(rule);

    assertAgrees(strained(match, round));
  }

  /** Returns every other row of the lines, each of which has its own key and stretch of values. */
  private DrawnTable turnsInLines(int first) {
    List<DrawnTable.Row> rows = new ArrayList<>();
    for (int key = 0; key < LINES.size(); key++) {
      List<DrawnTable.Row> line = new ArrayList<>();
      for (int n = first, end = random.nextInt(100, 160); n < end; n += 2) {
        BigDecimal value = BigDecimal.valueOf(100_000L * key + LINES.get(key).applyAsInt(n));
        line.add(
            new DrawnTable.Row(1000 * key + n, Map.of("k", BigDecimal.valueOf(key), "n", value)));
      }
      switch (random.nextInt(3)) {
        case 0 -> Collections.reverse(line);
        case 1 -> Collections.shuffle(line, random);
        default -> {}
      }
      rows.addAll(line);
    }
    return new DrawnTable(new TreeMap<>(Map.of("k", Spelling.LONG, "n", Spelling.LONG)), rows);
  }

  private TableMatch strained(TableMatch match, int round) {
    Strategy strategy = STRATEGIES.get(round % STRATEGIES.size());
    match
        .strategy(strategy)
        .splitSize(draws.oneOf(10 * (left.rows().size() + right.rows().size()), 1 << 20));
    if (strategy == Strategy.PACKED || strategy == Strategy.SORTED) {
      match.reducers(draws.oneOf(1, 3, 3, 5)).memory(1L << (7 + random.nextInt(14)));
    }
    return match;
  }

  private void assertAgrees(TableMatch match) {
    Path out = work.fresh();
    JoinReport report =
        match
            .select("id", "id_right", "_source", "_rule", "_tie")
            .writeTo(TableSink.folder(out).format(FileFormat.CSV))
            .run();

    MatchModel model = new MatchModel(left, right, rules);
    List<String> expected = new ArrayList<>();
    for (MatchModel.Pair pair : model.pairs()) {
      expected.add(
          "%s,%s,both,%s,%s"
              .formatted(pair.left().id(), pair.right().id(), pair.rule(), pair.tie()));
    }
    model.leftLeftovers().forEach(row -> expected.add(row.id() + ",,left,,"));
    model.rightLeftovers().forEach(row -> expected.add("," + row.id() + ",right,,"));
    assertThat(Workspace.lines(out, 1).stream().sorted().toList())
        .as("%s on %s and %s%n%s", rules, left.columns(), right.columns(), report.plan())
        .isEqualTo(expected.stream().sorted().toList());
    assertCounts(report, model);
  }

  private void assertCounts(JoinReport report, MatchModel model) {
    Reconciliation found = report.reconciliation().orElseThrow();
    List<MatchModel.Pair> pairs = model.pairs();
    assertThat(List.of(found.pairs(), found.ties())).isEqualTo(pairsAndTies(pairs.stream()));
    assertThat(found.rules())
        .map(rule -> List.of(rule.pairs(), rule.ties()))
        .isEqualTo(
            IntStream.rangeClosed(1, rules.size())
                .mapToObj(rule -> pairsAndTies(pairs.stream().filter(pair -> pair.rule() == rule)))
                .toList());
    assertLeftovers(found.left(), report.inputs().get("left"), model.leftLeftovers());
    assertLeftovers(found.right(), report.inputs().get("right"), model.rightLeftovers());
    assertThat(report.inputs().values())
        .map(JoinReport.Input::matched)
        .containsOnly((long) pairs.size());
  }

  private static List<Long> pairsAndTies(Stream<MatchModel.Pair> pairs) {
    List<Boolean> ties = pairs.map(MatchModel.Pair::tie).toList();
    return List.of((long) ties.size(), (long) Collections.frequency(ties, true));
  }

  private static void assertLeftovers(
      Reconciliation.Leftovers found, JoinReport.Input input, List<DrawnTable.Row> expected) {
    assertThat(List.of(found.count(), input.nullKey() + input.unmatched()))
        .containsOnly((long) expected.size());
    assertThat(found.first())
        .map(leftover -> leftover.values().get(0))
        .isEqualTo(expected.stream().limit(50).map(row -> Integer.toString(row.id())).toList());
  }

  private TableMatch books() {
    return TableJoin.match(Table.at(work.file(STATEMENT)), Table.at(work.file(LEDGER)))
        .on("ref", "ref")
        .orElse()
        .on("amount", "total")
        .keyTypes(KeyType.NUMBER)
        .near("day", "day", Duration.ofDays(3));
  }

  @Test
  void theResultHasEveryRowOnceAndTheUnmatchedFoldersHaveTheLeftovers() {
    Path unmatched = work.fresh();

    assertThat(lines(books().unmatched(unmatched).maxUnmatched(2)))
        .containsExactly(
            "ref,day,amount,ref_right,day_right,total,_source,_rule,_tie",
            ",,,,2026-03-01,20.00,right,,",
            ",2026-03-02,20,B,2026-03-03,20.0,both,2,true",
            ",2026-03-09,20,,,,left,,",
            "A,2026-03-01,10.00,A,2026-04-01,11,both,1,false",
            "X,,30,,,,left,,");
    assertThat(Workspace.lines(new Path(unmatched, "left"), 1))
        .containsExactlyInAnyOrder(",2026-03-09,20", "X,,30");
    assertThat(Workspace.lines(new Path(unmatched, "right"), 1))
        .containsExactly(",2026-03-01,20.00");
  }

  @Test
  void theLimitOnUnmatchedRowsCountsTheLeftsLeftovers() {
    assertThatThrownBy(() -> report(books().maxUnmatched(1)))
        .isInstanceOf(CheckFailedException.class)
        .hasMessageContaining("2");
  }
}
