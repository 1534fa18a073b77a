package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.context.Guesses;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.rule.Rule;
import dev.tagjoin.internal.plan.rule.TableSizes;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Direction;
import dev.tagjoin.option.JoinType;
import dev.tagjoin.source.KeyExtractor;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The plans that the builders make and the rules rewrite, as they are printed. No file is read. */
class PlanRulesTest {
  private static final Map<String, Long> SIZES =
      Map.of("large", 1L << 30, "small", 1L << 20, "medium", 600L << 20);
  private static final TableSink OUT = TableSink.folder(new Path("out"));

  private record SizesByName() implements TableSizes {
    @Override
    public long bytes(Node.Scan scan) {
      return SIZES.get(scan.table().paths().get(0).getName());
    }

    @Override
    public boolean isPartitionedBy(Node.Scan scan, String column) {
      return column.equals("day");
    }
  }

  private static Table table(String size, String... key) {
    return Table.at(new Path(size)).key(key);
  }

  private static TableJoin join(JoinType type) {
    return TableJoin.of(type, table("large", "k"), table("small", "id")).writeTo(OUT);
  }

  private static String optimized(LogicalPlan plan) {
    return Rule.optimize(Rule.pushDown(plan), new SizesByName()).toString();
  }

  private static String optimized(RunSettings<?> run) {
    return optimized(run.plan());
  }

  @Test
  void aChainIsATreeWithItsChecksBelowWhatTheyGuard() {
    TableJoin chain =
        join(JoinType.LEFT)
            .where("qty>1")
            .then(JoinType.INNER, table("small", "c").unique(), "code")
            .maxUnmatched(3)
            .trim()
            .select("k")
            .maxOutputRows(9)
            .append();
    assertThat(chain.plan())
        .hasToString(
            """
        Write append
          AtMost 9
            Project with=[select("k")]
              Keyed join inner with=[trim()]
                AtMost 3
                  Keyed join left
                    Where [qty>1]
                      Scan left key=[k]
                    Where [qty>1]
                      Scan right key=[id]
                Unique
                  Where [qty>1]
                    Scan input3 key=[c]
        """);
  }

  @Test
  void aCogroupOfRecordsIsAPlanToo() {
    Source<String> words =
        Source.of("words", List.of("a")).key(KeyExtractor.ofText(word -> word)).unique();
    Cogroup groups =
        Join.cogroup(words).writeTo(Sink.lines(new Path("out")), (rows, out) -> out.accept(""));
    assertThat(optimized(groups))
        .isEqualTo(
            """
        Write create
          Project
            Keyed cogroup full
              Unique
                Scan words
        """);
  }

  @Test
  void filtersAndNamesGoIntoTheScans() {
    TableJoin join =
        join(JoinType.FULL)
            .where("qty>1")
            .select("user.name")
            .asOf("at", "since", Direction.BACKWARD);
    assertThat(Rule.pushDown(join.plan()).toString())
        .doesNotContain("Where")
        .contains(
            "Scan left key=[k] required=[at] mentioned=[user.name, at] filters=[qty>1]\n",
            "Scan right key=[id] required=[since] mentioned=[user.name, at] filters=[qty>1]\n");
  }

  @ParameterizedTest
  @CsvSource({"INNER,true", "SEMI,true", "RIGHT,true", "LEFT,false", "FULL,false", "ANTI,false"})
  void aTableSkipsByKeyOnlyIfItsLoneRowsGiveNothing(JoinType type, boolean skips) {
    assertThat(optimized(join(type)).contains("Scan left key=[k] skipping=[k in key 1 of right]\n"))
        .isEqualTo(skips);
  }

  @Test
  void nothingIsSkippedThatACheckOrASideOutputWouldSee() {
    for (TableJoin join :
        List.of(
            join(JoinType.INNER).uniqueLeft(),
            join(JoinType.INNER).maxUnmatched(5),
            join(JoinType.INNER).unmatched(new Path("lone")),
            join(JoinType.INNER).rejects(new Path("bad")),
            join(JoinType.INNER).skipBadRows(2),
            join(JoinType.INNER).compare())) {
      assertThat(optimized(join)).doesNotContain("skipping");
    }
  }

  @Test
  void aLaterStepLimitsTheFirstTableUnlessAnEarlierOneKeepsOtherRows() {
    assertThat(optimized(join(JoinType.LEFT).then(JoinType.INNER, table("small", "c"), "code")))
        .contains("skipping=[code in key 1 of input3]");
    assertThat(optimized(join(JoinType.FULL).then(JoinType.INNER, table("small", "c"), "code")))
        .doesNotContain("skipping");
  }

  @Test
  void tablesOfOneSizeSkipOnlyPartitions() {
    assertThat(
            optimized(
                TableJoin.of(JoinType.INNER, table("small", "k", "day"), table("small", "k", "d"))
                    .writeTo(OUT)))
        .contains("Scan left key=[k, day] skipping=[day in key 2 of right]\n");
  }

  @Test
  void aComparisonGuessesSingleKeysWhereItMay() {
    TableDiff diff = TableJoin.diff(table("large", "k").unique(), table("large", "k")).writeTo(OUT);
    assertThat(optimized(diff))
        .endsWith(
            """
            Keyed compare full
              Unique
                Scan left key=[k]
              Unique as a guess
                Scan right key=[k]
        """);
    assertThat(optimized(diff.plan().with(Guesses.NONE))).doesNotContain("guess");
    assertThat(optimized(diff.hotKey("7"))).doesNotContain("guess");
  }

  @Test
  void aTablesKeysAreCheckedApartIfItsChangesMayBeALookup() {
    TableApply few =
        TableJoin.apply(table("large", "k"), table("small", "k")).keepOnNull().writeTo(OUT);
    TableApply many = TableJoin.apply(table("large", "k"), table("medium", "k")).writeTo(OUT);
    assertThat(optimized(few))
        .endsWith(
            """
            Keyed fold full with=[keepOnNull()]
              Checked in a pass of its own
                Unique
                  Scan left key=[k]
              Scan right key=[k]
        """);
    assertThat(optimized(few.reducers(2))).doesNotContain("pass of its own");
    assertThat(optimized(many)).contains("pass of its own");
  }

  @Test
  void versionsAreCheckedApartIfMostKeysMayStayOutOfTheShuffle() {
    Function<String, TableHistory> by =
        changes -> TableJoin.history(table("large", "k"), table(changes, "k")).writeTo(OUT);
    assertThat(optimized(by.apply("small").orderChangesBy("t"))).contains("pass of its own");
    assertThat(optimized(by.apply("small").at("1").keepMissing())).contains("pass of its own");
    for (TableHistory whole :
        List.of(
            by.apply("small").at("1"),
            by.apply("small").orderChangesBy("t").bloom(Bloom.OFF),
            by.apply("medium").orderChangesBy("t"))) {
      assertThat(optimized(whole)).doesNotContain("pass of its own");
    }
  }
}
