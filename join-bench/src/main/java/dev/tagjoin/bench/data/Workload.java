package dev.tagjoin.bench.data;

import static java.util.stream.Collectors.joining;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** Files and their join. The largest input is the first. */
@SuppressWarnings("ImmutableEnumChecker") // Generators and queries keep no state.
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
  PARQUET(TpchTables.TWO, Layout.PARQUET, Query.PARQUET),
  STAR(TpchTables.SIX, Layout.CSV, Query.STAR),
  ASOF(new Trades(), Layout.CSV, Query.ASOF),
  RANGE(new Addresses(), Layout.CSV, Query.RANGE),
  /** As asof, but with no key: each trade takes the last quote of any symbol. */
  KEYLESS(new Trades(), Layout.CSV, Query.KEYLESS),
  /** 1 M employees with 400-letter names, half of them at one of 100,000 locations. */
  HOT(new Staff(1_000_000, 100_000, 400, KeyDistribution::halfOnOneKey)),
  /** Five employees and three locations. */
  TINY(new Staff(5, 3, KeyDistribution::uniform));

  final Generator generator;
  private final Layout layout;
  private final Query query;

  Workload(Staff staff) {
    this(staff, Layout.PIPES, Query.STAFF);
  }

  Workload(Generator generator, Layout layout, Query query) {
    this.generator = generator;
    this.layout = layout;
    this.query = query;
  }

  public List<Relation> relations() {
    return generator.relations();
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
            relations().stream()
                .map(
                    each ->
                        each.name()
                            + " AS (FROM "
                            + layout.scan(layout.file(folder, each), typing.apply(each))
                            + ")")
                .collect(joining(", ")),
            String.join(", ", query.columns()),
            from);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
