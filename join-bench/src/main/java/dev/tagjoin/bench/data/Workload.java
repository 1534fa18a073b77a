package dev.tagjoin.bench.data;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Files and their join. The largest input is the first. */
@SuppressWarnings("ImmutableEnumChecker") // Inputs and queries keep no state.
public enum Workload {
  /** 10 M employees spread evenly over 1 M locations. */
  NARROW(new Staff(10_000_000, 1_000_000, KeyDistribution::uniform)),
  /** TPC-H {@code lineitem} and {@code orders}. */
  WIDE(TpchTables.TWO, Layout.PIPES, Query.WIDE),
  /** As narrow, but the n-th largest location has 1/n of the staff of the largest. */
  SKEWED(new Staff(10_000_000, 1_000_000, KeyDistribution::zipf)),
  /** 10 M employees, of whom 1% work at one of the 100,000 listed locations. */
  SELECTIVE(new Staff(10_000_000, 100_000, KeyDistribution::onePercentListed)),
  QUOTED(new Residents(), Layout.QUOTED, Query.QUOTED),
  /** As wide, typed. */
  PARQUET(new TpchCopies(1), Layout.PARQUET, Query.PARQUET),
  STAR(TpchTables.SIX, Layout.CSV, Query.STAR),
  ASOF(new Trades(), Layout.CSV, Query.ASOF),
  RANGE(new Addresses(), Layout.CSV, Query.RANGE),
  SLIM(new Sales(), Layout.PARQUET, Query.SLIM),
  SLIM_ORC(new Sales(), Layout.ORC, Query.SLIM),
  SLIM_AVRO(new Sales(), Layout.AVRO, Query.SLIM),
  JSONL(new Events(), Layout.JSONL, Query.JSONL),
  /** Two versions of a table, compared by a full join. */
  DIFF(new RevisedOrders(), Layout.PARQUET, Query.DIFF),
  /** The same, compared by {@code tagjoin diff}. */
  DIFF_COMMAND(new RevisedOrders(), Layout.PARQUET, Query.DIFF_COMMAND),
  APPLY(new RevisedOrders(), Layout.PARQUET, Query.APPLY),
  DB_Q1(new DbBenchmark(), Layout.PARQUET, DbBenchmark.SMALL_INNER_ON_INT),
  DB_Q2(new DbBenchmark(), Layout.PARQUET, DbBenchmark.MEDIUM_INNER_ON_INT),
  DB_Q3(new DbBenchmark(), Layout.PARQUET, DbBenchmark.MEDIUM_OUTER_ON_INT),
  DB_Q4(new DbBenchmark(), Layout.PARQUET, DbBenchmark.MEDIUM_INNER_ON_FACTOR),
  DB_Q5(new DbBenchmark(), Layout.PARQUET, DbBenchmark.BIG_INNER_ON_INT),
  LARGE(new LargeStaff(), Layout.PIPES, Query.STAFF),
  /** Five times the rows of parquet. */
  LARGE_PARQUET(new TpchCopies(5), Layout.PARQUET, Query.PARQUET),
  /** A key and an inequality, with one right row for each key. */
  IF(new Purchases(1), Layout.PARQUET, Purchases.WITHIN_LIMIT),
  IF_CSV(IF),
  /** The same with ten right rows for each key. */
  IF_TEN(new Purchases(10), Layout.PARQUET, Purchases.WITHIN_LIMIT),
  IF_TEN_CSV(IF_TEN),
  NEAR(new Signals(), Layout.PARQUET, Signals.NEAR),
  NEAR_CSV(NEAR),
  MATCH(new Payments(), Layout.PARQUET, Payments.MATCH),
  MATCH_CSV(MATCH),
  /** The inputs of match, joined on the key of its first rule. */
  FULL_JOIN(new Payments(), Layout.PARQUET, Payments.FULL_JOIN),
  FULL_JOIN_CSV(FULL_JOIN),
  EQUAL_AMOUNTS(new Subscriptions(), Layout.PARQUET, Subscriptions.MATCH),
  EQUAL_AMOUNTS_CSV(EQUAL_AMOUNTS),
  FEW_DIFFER(MigratedAccounts.ONE_PERCENT_CHANGED, Layout.PARQUET, MigratedAccounts.DIFF),
  FEW_DIFFER_CSV(FEW_DIFFER),
  ALL_DIFFER(MigratedAccounts.PADDED_AND_SHIFTED, Layout.PARQUET, MigratedAccounts.DIFF),
  ALL_DIFFER_CSV(ALL_DIFFER),
  /** As asof, but with no key: each trade takes the last quote of any symbol. */
  KEYLESS(new Trades(), Layout.CSV, Query.KEYLESS),
  /** 1 M employees with 400-letter names, half of them at one of 100,000 locations. */
  HOT(new Staff(1_000_000, 100_000, 400, KeyDistribution::halfOnOneKey)),
  /** Five employees and three locations. */
  TINY(new Staff(5, 3, KeyDistribution::uniform));

  final Inputs inputs;
  private final Layout layout;
  private final Query query;

  Workload(Staff staff) {
    this(staff, Layout.PIPES, Query.STAFF);
  }

  /** Gives the rows and the query of another workload as CSV. */
  Workload(Workload typed) {
    this(typed.inputs, Layout.CSV, typed.query);
  }

  Workload(Inputs inputs, Layout layout, Query query) {
    this.inputs = inputs;
    this.layout = layout;
    this.query = query;
  }

  /** Returns the workloads from the first to the last. */
  public static Workload[] range(Workload first, Workload last) {
    return EnumSet.range(first, last).toArray(Workload[]::new);
  }

  /** Returns the relations that tagjoin reads. */
  public List<Relation> relations() {
    return inputs.relations().stream().filter(each -> query.words().contains(each.name())).toList();
  }

  /** Returns the first workload that has the same files. */
  Workload filesOf() {
    return first(each -> each.inputs.equals(inputs) && each.layout == layout);
  }

  /** Returns the first workload that has the same rows as Parquet. */
  Workload asParquet() {
    return first(each -> each.inputs.equals(inputs) && each.layout == Layout.PARQUET);
  }

  private static Workload first(Predicate<Workload> test) {
    return Stream.of(values()).filter(test).findFirst().orElseThrow();
  }

  public Layout layout() {
    return layout;
  }

  public Query query() {
    return query;
  }

  /** Returns DuckDB's query for the result, from the files in {@code folder}. */
  public String select(Path folder, UnaryOperator<Relation> typing, String from) {
    return "WITH %s SELECT %s FROM %s"
        .formatted(
            inputs.relations().stream()
                .filter(each -> query.words().contains(each.name()) || from.contains(each.name()))
                .map(each -> each.name() + " AS (" + layout.query(folder, typing.apply(each)) + ")")
                .collect(joining(", ")),
            String.join(", ", query.columns()),
            from);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
