package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.option.FileFormat;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.testing.Condition;
import dev.tagjoin.testing.Condition.Kind;
import dev.tagjoin.testing.DrawnTable;
import dev.tagjoin.testing.Draws;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Strain;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Joins with conditions and distances against a model that tries every pair, on seeded rows. */
class ConditionJoinTest extends InWorkspace {
  /** The model has the key and an interval as conditions too. */
  private final List<Condition> conditions = new ArrayList<>();

  private Draws draws;
  private Random random;
  private DrawnTable left;
  private DrawnTable right;
  private boolean keyed;

  static Stream<Arguments> joins() {
    return cases(3);
  }

  static Stream<Arguments> chains() {
    return cases(1);
  }

  private static Stream<Arguments> cases(int rounds) {
    return Arrays.stream(JoinType.values())
        .flatMap(type -> Draws.rounds(rounds).mapToObj(round -> Arguments.of(type, round)));
  }

  private void draw(String test, JoinType type, int round) {
    draws = new Draws(test, type, round);
    random = draws.random();
    int[] sizes = draws.sizes();
    left = draws.table(sizes[0]);
    right = draws.table(sizes[1]);
    keyed = (type.ordinal() + round) % 2 == 0;
    if (keyed) {
      conditions.add(Condition.comparing("k", Kind.EQUAL, "k"));
    }
  }

  private Table write(DrawnTable rows) throws IOException, SQLException {
    Table table = rows.write(work, random);
    return keyed ? table.key("k") : table;
  }

  @ParameterizedTest
  @MethodSource("joins")
  void aJoinGivesThePairsThatPassEveryCondition(JoinType type, int round)
      throws IOException, SQLException {
    draw("join", type, round);
    Table a = write(left);
    Table b = write(right);
    TableJoin join = TableJoin.of(type, a, b);
    addConditions(join);
    if (random.nextInt(3) > 0) {
      join.primary(draws.oneOf(a, b));
    }
    if (random.nextInt(8) == 0) {
      join.strategy(Strategy.BROADCAST);
    } else {
      Strain.apply(keyed && random.nextInt(3) == 0 ? join.hotKey("1") : join, random);
    }

    assertAgrees(join, type, 0, left.rows());
  }

  @ParameterizedTest
  @MethodSource("chains")
  void conditionsBelongToTheirStepOfAChain(JoinType type, int round)
      throws IOException, SQLException {
    draw("chain", type, round);
    // The first step adds rows whose values are all null, and the last step changes nothing.
    List<DrawnTable.Row> soFar = new ArrayList<>(left.rows());
    for (int id = -5; id < 0; id++) {
      soFar.add(new DrawnTable.Row(id, Map.of()));
    }
    Table ids = new DrawnTable(Map.of(), soFar).write(work, random).key("id");
    TableJoin join =
        TableJoin.of(JoinType.LEFT, ids, left.write(work, random).key("id"))
            .then(type, write(right), keyed ? new String[] {"k"} : new String[0]);
    addConditions(join);
    if (random.nextBoolean()) {
      join.then(JoinType.LEFT, ids.copy(), "id");
    }
    Strain.apply(join, random);

    assertAgrees(join, type, 1, soFar);
  }

  private void addConditions(TableJoin join) {
    for (int count = draws.oneOf(1, 1, 2, 2, 3); count > 0; count--) {
      Condition condition = random.nextBoolean() ? draws.near() : draws.comparison();
      condition.addTo(join);
      conditions.add(condition);
    }
    if (random.nextInt(5) == 0) {
      String family = draws.oneOf("n", "t");
      join.between(family + 1, family + 1, family + 2);
      conditions.add(Condition.comparing(family + 1, Kind.AT_LEAST, family + 1));
      conditions.add(Condition.comparing(family + 1, Kind.AT_MOST, family + 2));
    }
  }

  private void assertAgrees(
      TableJoin join, JoinType type, int step, List<DrawnTable.Row> leftRows) {
    boolean leftOnly = type == JoinType.SEMI || type == JoinType.ANTI;
    String described = conditions + " on " + left.columns() + " and " + right.columns();
    Path out = work.fresh();
    JoinReport report =
        join.select(leftOnly ? new String[] {"id"} : new String[] {"id", "id_right"})
            .writeTo(TableSink.folder(out).format(FileFormat.CSV))
            .run();

    Pairs pairs = pairs(leftRows);
    assertThat(Workspace.lines(out, 1).stream().sorted().toList())
        .as("%s%n%s", described, report.plan())
        .isEqualTo(rowsOf(type, pairs, leftRows).sorted().toList());
    assertThat(report.steps().get(step).inputs().values())
        .as("the matched and the lone rows of %s%n%s", described, report.plan())
        .map(input -> List.of((int) input.matched(), (int) (input.nullKey() + input.unmatched())))
        .containsExactly(
            List.of(pairs.leftIds().size(), leftRows.size() - pairs.leftIds().size()),
            List.of(pairs.rightIds().size(), right.rows().size() - pairs.rightIds().size()));
  }

  private record Pairs(List<String> lines, Set<Integer> leftIds, Set<Integer> rightIds) {}

  private Pairs pairs(List<DrawnTable.Row> leftRows) {
    Pairs pairs = new Pairs(new ArrayList<>(), new HashSet<>(), new HashSet<>());
    for (DrawnTable.Row a : leftRows) {
      for (DrawnTable.Row b : right.rows()) {
        if (conditions.stream().allMatch(condition -> condition.holds(a, b))) {
          pairs.lines().add(a.id() + "," + b.id());
          pairs.leftIds().add(a.id());
          pairs.rightIds().add(b.id());
        }
      }
    }
    return pairs;
  }

  private Stream<String> rowsOf(JoinType type, Pairs pairs, List<DrawnTable.Row> leftRows) {
    Stream<String> both = pairs.lines().stream();
    Stream<String> loneLeft = lone(leftRows, pairs.leftIds()).map(id -> id + ",");
    Stream<String> loneRight = lone(right.rows(), pairs.rightIds()).map(id -> "," + id);
    return switch (type) {
      case INNER -> both;
      case LEFT -> Stream.concat(both, loneLeft);
      case RIGHT -> Stream.concat(both, loneRight);
      case FULL -> Stream.concat(both, Stream.concat(loneLeft, loneRight));
      case SEMI -> pairs.leftIds().stream().map(String::valueOf);
      case ANTI -> lone(leftRows, pairs.leftIds()).map(String::valueOf);
    };
  }

  private static Stream<Integer> lone(List<DrawnTable.Row> rows, Set<Integer> paired) {
    return rows.stream().map(DrawnTable.Row::id).filter(id -> !paired.contains(id));
  }
}
