package dev.tagjoin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.option.KeyType;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.testing.Event;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Oracle;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.Workspace;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Random chains against DuckDB, one join for each step: the rows, and each step's counts and
 * unmatched rows.
 */
class ChainTest extends InWorkspace {
  /** Table i has the columns idI, kI (its own key) and fI (a key for later steps). */
  private record Link(JoinType type, Path file, int keyTable, boolean nullsMatch) {}

  private Random random;
  // Whether lookups outgrow the cache, and so are probed in batches.
  private boolean large;
  private final List<Link> links = new ArrayList<>();

  static IntStream seeds() {
    return IntStream.range(0, 36);
  }

  private void draw(int seed) {
    random = new Random(Words.mix(Long.getLong("seed", 1) * 1000 + seed));
    List<Integer> visible = new ArrayList<>(List.of(0));
    large = seed % 100 >= 24;
    links.add(new Link(null, file(0, large ? 6000 : 400), 0, false));
    for (int table = 1; table <= 2 + seed % 4; table++) {
      JoinType type = JoinType.values()[table == 2 ? seed % 6 : random.nextInt(6)];
      links.add(
          new Link(
              type,
              file(table, large && random.nextInt(4) > 0 ? 5000 : random.nextBoolean() ? 30 : 500),
              visible.get(random.nextInt(visible.size())),
              random.nextInt(6) == 0));
      if (type != JoinType.SEMI && type != JoinType.ANTI) {
        visible.add(table);
      }
    }
  }

  private Path file(int table, int rows) {
    int keys = rows * 3 / 4;
    // With the widest range, most rows are strangers to the next table.
    int range = !large ? 500 : random.nextInt(3) == 0 ? 200_000 : 4000;
    boolean hot = range < 200_000;
    StringBuilder text = new StringBuilder("id%d,k%d,f%d\n".formatted(table, table, table));
    for (int id = 0; id < rows; id++) {
      text.append(id)
          .append(',')
          .append(random.nextInt(rows) == 0 ? "" : random.nextInt(keys))
          .append(',')
          .append(
              random.nextInt(20) == 0
                  ? ""
                  : hot && random.nextInt(large ? 30 : 3) == 0
                      ? 7
                      : random.nextInt(!large && random.nextBoolean() ? 30 : range))
          .append('\n');
    }
    return work.file(text.toString());
  }

  // A budget that the small tables fit and the others do not gives every mix of lookups and
  // shuffles.
  private void tune(JoinSettings<?> join) {
    join.splitSize(large ? 40_000 : 3000);
    switch (large ? 2 : random.nextInt(5)) {
      case 0 -> join.reducers(3).memory(1 << 9);
      case 1 -> join.strategy(Strategy.SORTED).reducers(2);
      case 2 -> join.manyToMany();
      default -> join.memory(12_000).reducers(2);
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void tablesAgreeWithOneJoinForEachStep(int seed) throws SQLException {
    draw(seed);
    TableJoin join = null;
    for (int table = 1; table < links.size(); table++) {
      Link link = links.get(table);
      Table right = Table.at(link.file()).key("k" + table);
      join =
          join == null
              ? TableJoin.of(link.type(), Table.at(links.get(0).file()).key("f0"), right)
              : join.then(link.type(), right, "f" + link.keyTable());
      join = link.nullsMatch() ? join.nullsMatch() : join;
    }
    Path out = work.fresh();
    Path unmatched = random.nextBoolean() && seed < 26 ? work.fresh() : null;
    tune(unmatched == null ? join : join.unmatched(unmatched));
    JoinReport report = join.tmpDir(work.path("tmp")).writeTo(TableSink.folder(out)).run();
    try (Oracle oracle = new Oracle(List.of())) {
      String result = assertSteps(oracle, report, true, unmatched);
      assertThat(Workspace.lines(out, 1).stream().sorted().toList())
          .as(report.plan().toString())
          .isEqualTo(oracle.rows("FROM " + result));
    }
    assertThat(Workspace.names(work.path("tmp"))).isEmpty();
  }

  // The client ends such large lookups in two shares, unless a later step needs their lone rows.
  @ParameterizedTest
  @CsvSource({"INNER, INNER", "LEFT, FULL", "FULL, LEFT"})
  void largeLookupsEndWithTheRightRowsAndCounts(JoinType first, JoinType second)
      throws SQLException {
    random = new Random(1);
    large = true;
    links.add(new Link(null, file(0, 150_000), 0, false));
    links.add(new Link(first, file(1, 130_000), 0, false));
    links.add(new Link(second, file(2, 130_000), 1, false));
    Path out = work.fresh();
    Path unmatched = work.fresh();
    Configuration twoCores = new Configuration();
    twoCores.setInt("mapreduce.local.map.tasks.maximum", 2);

    JoinReport report =
        TableJoin.of(
                first,
                Table.at(links.get(0).file()).key("f0"),
                Table.at(links.get(1).file()).key("k1"))
            .strategy(Strategy.BROADCAST)
            .then(second, Table.at(links.get(2).file()).key("k2"), "f1")
            .strategy(Strategy.BROADCAST)
            .unmatched(unmatched)
            .writeTo(TableSink.folder(out))
            .run(twoCores);

    assertThat(report.jobs()).isOne();
    try (Oracle oracle = new Oracle(List.of())) {
      String result = assertSteps(oracle, report, true, unmatched);
      assertThat(Workspace.lines(out, 1).stream().sorted().toList())
          .isEqualTo(oracle.rows("FROM " + result));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {100, 101, 102, 103, 104, 105, 106, 107, 125, 126, 127})
  void recordsAgreeWithOneJoinForEachStep(int seed) throws SQLException {
    draw(seed);
    List<Source<Event>> sources = new ArrayList<>();
    Join join = null;
    for (Link link : links) {
      int table = sources.size();
      Source<Event> source =
          Source.<Event>lines(
              "t" + table,
              work.file(Workspace.read(link.file()).replaceFirst(".*\n", "")),
              Event::parse);
      sources.add(source.key(KeyExtractor.ofInt(table == 0 ? Event::time : Event::key)));
      Source<Event> keyed = sources.get(link.keyTable());
      if (table > 0) {
        join =
            table == 1
                ? Join.of(link.type(), keyed, source)
                : join.then(
                    link.type(),
                    source,
                    KeyExtractor.ofInt(row -> row.find(keyed).map(Event::time).orElse(null)));
        join = link.nullsMatch() ? join.nullsMatch() : join;
      }
    }
    tune(join);
    Results.Done done = Results.of(join, Event.ids(sources));
    try (Oracle oracle = new Oracle(List.of())) {
      String result = assertSteps(oracle, done.report(), false, null);
      String ids =
          IntStream.range(0, links.size())
              .mapToObj(
                  table ->
                      table > 0 && links.get(table).type().compareTo(JoinType.SEMI) >= 0
                          ? "NULL"
                          : "id" + table)
              .collect(Collectors.joining(","));
      assertThat(done.lines()).isEqualTo(oracle.rows("SELECT " + ids + " FROM " + result));
    }
  }

  /** Returns the table of the last step's result. */
  private String assertSteps(Oracle oracle, JoinReport report, boolean carriesKeys, Path unmatched)
      throws SQLException {
    oracle.load("s0", links.get(0).file(), "INT");
    for (int step = 1; step < links.size(); step++) {
      Link link = links.get(step);
      oracle.load("t" + step, link.file(), "INT");
      String a = "s" + (step - 1) + " a";
      String b = "t" + step + " b";
      String key = "f" + link.keyTable();
      String on =
          "a." + key + (link.nullsMatch() ? " IS NOT DISTINCT FROM " : " = ") + "b.k" + step;
      String left =
          carriesKeys && link.type().compareTo(JoinType.SEMI) < 0
              ? "a.* REPLACE (coalesce(a." + key + ", b.k" + step + ") AS " + key + ")"
              : "a.*";
      oracle.run(
          "CREATE TABLE s"
              + step
              + " AS SELECT "
              + left
              + (link.type().compareTo(JoinType.SEMI) < 0 ? ", b.* EXCLUDE (k" + step + ")" : "")
              + " FROM "
              + a
              + " "
              + link.type()
              + " JOIN "
              + b
              + " ON "
              + on);
      JoinReport own = report.steps().get(step - 1);
      assertThat(own.outputRows()).isEqualTo(oracle.count("SELECT count(*) FROM s" + step));
      Iterator<JoinReport.Input> sides = own.inputs().values().iterator();
      for (String side : List.of("left", "right")) {
        String self = side.equals("left") ? a : b;
        List<String> lone =
            oracle.rows(
                "FROM "
                    + self
                    + " WHERE NOT EXISTS (FROM "
                    + (side.equals("left") ? b : a)
                    + " WHERE "
                    + on
                    + ")");
        long read = oracle.count("SELECT count(*) FROM " + self);
        long nulls =
            link.nullsMatch()
                ? 0
                : oracle.count(
                    "SELECT count(*) FROM "
                        + self
                        + " WHERE "
                        + (side.equals("left") ? key : "k" + step)
                        + " IS NULL");
        JoinReport.Input counts = sides.next();
        assertThat(List.of(counts.read(), counts.nullKey(), counts.unmatched(), counts.matched()))
            .as("step %d, %s in %s", step, side, report.plan())
            .containsExactly(read, nulls, lone.size() - nulls, read - lone.size());
        if (unmatched != null) {
          assertThat(
                  Workspace.lines(new Path(unmatched, "step" + step + "/" + side), 1).stream()
                      .sorted()
                      .toList())
              .isEqualTo(lone);
        }
      }
    }
    return "s" + (links.size() - 1);
  }

  private TableJoin star(Table middle) {
    return TableJoin.of(
            JoinType.INNER, table(rows(3000, row -> row % 10)), table(rows(10, row -> row)))
        .then(JoinType.INNER, middle, "v")
        .suffix("2")
        .then(JoinType.INNER, table(rows(10, row -> row)), "k");
  }

  @Test
  void lookupsRunOnBothSidesOfTheOneShuffle() {
    JoinReport report = report(star(table(rows(2000, row -> row))).memory(30_000));
    assertThat(report.plan().toString())
        .containsSubsequence(
            "1 job", "a lookup in the mappers", "a packed shuffle", "a lookup in the reducers");
    assertThat(List.of(report.outputRows(), (long) report.jobs())).containsExactly(2000L, 1L);
  }

  @Test
  void aLookupThatTurnsOutTooLargeIsShuffled() throws IOException {
    // A sample sees only the start of a compressed file, and here that is rows without a key.
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(rows(22_000, row -> row < 20_000 ? "" : row - 20_000).getBytes(UTF_8));
    }
    JoinReport report =
        report(
            star(Table.at(work.file("late.csv.gz", bytes.toByteArray())).key("k")).memory(30_000));
    assertThat(report.steps().get(1).plan().toString())
        .contains("packed", "turned out to need more");
    assertThat(report.outputRows()).isEqualTo(2000);
  }

  @Test
  void aLaterStepIsPrunedAndSpread() {
    TableJoin join =
        TableJoin.of(
                JoinType.LEFT,
                table(rows(4000, row -> row)),
                table(
                    "k,g\n"
                        + IntStream.range(0, 4000)
                            .mapToObj(row -> row + "," + (row % 2 == 0 ? 0 : row) + "\n")
                            .collect(Collectors.joining())))
            .then(JoinType.INNER, table(rows(50, row -> row)), "g")
            .bloom(Bloom.ON)
            .reducers(4);
    JoinReport report = report(join);
    JoinReport last = report.steps().get(1);
    assertThat(last.plan().spreadKeys()).containsExactly("0");
    assertThat(last.reducerInputRows().stream().mapToLong(Long::longValue).sum()).isLessThan(2200);
    assertThat(List.of(report.outputRows(), (long) report.jobs())).containsExactly(2025L, 4L);
  }

  @ParameterizedTest
  @EnumSource(names = {"AUTO", "PACKED"})
  void intervalsAndTimesAreStepsToo(Strategy strategy) {
    TableJoin join =
        TableJoin.of(JoinType.INNER, table("k,t\n1,5\n2,15\n3,99\n"), table("k,g\n1,a\n2,a\n3,b\n"))
            .then(JoinType.FULL, Table.at(work.file("lo,hi,band\n0,9,low\n10,19,mid\n20,29,top\n")))
            .between("t", "lo", "hi")
            .then(JoinType.LEFT, Table.at(work.file("g,at,p\na,1,p1\na,9,p9\n")).key("g"), "g")
            .asOf("t", "at", Direction.BACKWARD)
            .select("k", "band", "p")
            .strategy(strategy);
    assertThat(lines(join)).containsExactly("k,band,p", ",top,", "1,low,p1", "2,mid,p9", "3,,");
  }

  @Test
  void aBadKeyCountsOnlyInARowThatReachesItsStep() {
    Function<JoinType, TableJoin> chain =
        type ->
            TableJoin.of(type, table("k,n\n1,07\n2,seven\n"), table("k\n1\n"))
                .then(JoinType.INNER, table("k,w\n7,x\n"), "n")
                .keyTypes(KeyType.NUMBER);
    assertThat(lines(chain.apply(JoinType.INNER))).containsExactly("k,n,w", "1,07,x");
    assertThatThrownBy(() -> text(chain.apply(JoinType.LEFT)))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("step 2", "'seven'");
  }

  @Test
  void aThirdInputThatMatchesAlmostNothingPointsToChains() {
    TableJoin join =
        TableJoin.of(
            JoinType.INNER,
            table(rows(500, row -> row)),
            table(rows(500, row -> row)),
            table("k,w\n1,x\n"));
    assertThat(report(join).warnings())
        .anyMatch(warning -> warning.contains("then("))
        .anyMatch(warning -> warning.contains("glob"));
  }
}
