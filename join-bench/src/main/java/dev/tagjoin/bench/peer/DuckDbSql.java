package dev.tagjoin.bench.peer;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.DuckDb;
import dev.tagjoin.bench.data.Layout;
import dev.tagjoin.bench.data.Relation;
import dev.tagjoin.bench.data.Workload;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The fastest way found to have DuckDB write a workload's result. */
public final class DuckDbSql {
  // Joining the smaller tables first saves two probes for each line item.
  private static final String STAR =
      "lineitem JOIN (orders JOIN (customer JOIN nation ON c_nationkey = n_nationkey)"
          + " ON o_custkey = c_custkey) ON l_orderkey = o_orderkey"
          + " JOIN part ON l_partkey = p_partkey JOIN supplier ON l_suppkey = s_suppkey";

  // A filter on a difference takes half the time of an inequality in the join.
  private static final String WITHIN_LIMIT =
      "purchases JOIN limits ON customer = customer_id WHERE cents - most <= 0";

  // A hash join on the two buckets within a signal's reach takes half the time of a range join.
  private static final String NEAR =
      "(SELECT *, unnest([sent + 500, sent + 1500]) // 1000 - 1 AS bucket FROM signals)"
          + " JOIN echoes ON bucket = heard // 1000 WHERE abs(sent - heard) <= 500";

  // Unsniffed text has no size, so the order of joins is ours.
  private static final String HOLD_THE_RIGHT =
      "SET disabled_optimizers = 'join_order,build_side_probe_side';";

  private DuckDbSql() {}

  public static String of(Dataset data, Path output) {
    return switch (data.workload()) {
      case STAR -> copy(data, STAR, output);
      case IF, IF_CSV, IF_TEN, IF_TEN_CSV -> copy(data, WITHIN_LIMIT, output);
      case NEAR, NEAR_CSV -> copy(data, NEAR, output);
      default -> plain(data, output);
    };
  }

  /** Returns the join as the reference states it, which is how most users would write it. */
  public static String plain(Dataset data, Path output) {
    return copy(data, data.workload().query().from(), output);
  }

  /**
   * Range as an as-of join and a filter, which is right only because the intervals are disjoint.
   */
  public static String rangeAsOf(Dataset data, Path output) {
    return copy(data, "points ASOF JOIN blocks ON address >= low WHERE address <= high", output);
  }

  private static String copy(Dataset data, String from, Path output) {
    Workload workload = data.workload();
    return """
    %s
    %s
    SET preserve_insertion_order = false;
    COPY (%s) TO %s (%s, PER_THREAD_OUTPUT true)\
    """
        .formatted(
            DuckDb.NO_LOOP_JOINS,
            workload.layout() == Layout.PARQUET ? "" : HOLD_THE_RIGHT,
            workload.select(data.folder(), DuckDbSql::withTypedKeys, from),
            DuckDb.literal(output),
            workload.layout().copyOptions());
  }

  /** Only what is compared is parsed. */
  private static Relation withTypedKeys(Relation relation) {
    Map<String, String> types = new HashMap<>();
    for (String column : relation.columns()) {
      if (column.matches("(location|town|customer)(_id)?|\\w+key|cents|most")) {
        types.put(column, "INTEGER");
      } else if (column.matches("address|low|high|sent|heard")) {
        types.put(column, "BIGINT");
      } else if (column.endsWith("_at")) {
        types.put(column, "TIMESTAMP");
      }
    }
    return relation.withTypes(types);
  }
}
