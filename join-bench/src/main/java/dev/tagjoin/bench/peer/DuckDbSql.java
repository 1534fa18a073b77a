package dev.tagjoin.bench.peer;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.DuckDb;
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

  private DuckDbSql() {}

  public static String of(Dataset data, Path output) {
    Workload workload = data.workload();
    String from =
        switch (workload) {
          case STAR -> STAR;
          // Faster than BETWEEN, and right because the intervals are disjoint.
          case RANGE -> "points ASOF JOIN blocks ON address >= low WHERE address <= high";
          default -> workload.query().from();
        };
    String format =
        switch (workload.layout()) {
          // With a quote character, DuckDB would quote TPC-H's values that hold a '#'.
          case PIPES -> "FORMAT csv, DELIMITER '|', HEADER false, QUOTE ''";
          case CSV, QUOTED -> "FORMAT csv, TIMESTAMPFORMAT '%Y-%m-%dT%H:%M:%S.%f'";
          case PARQUET -> "FORMAT parquet, COMPRESSION snappy";
        };
    // Unsniffed files have no size, so the order of joins is ours: the right side is held.
    return """
        %s
        SET disabled_optimizers = 'join_order,build_side_probe_side';
        SET preserve_insertion_order = false;
        COPY (%s) TO %s (%s, PER_THREAD_OUTPUT true)"""
        .formatted(
            DuckDb.NO_LOOP_JOINS,
            workload.select(data.folder(), DuckDbSql::withTypedKeys, from),
            DuckDb.literal(output),
            format);
  }

  /** Only what is compared is parsed. */
  private static Relation withTypedKeys(Relation relation) {
    Map<String, String> types = new HashMap<>();
    for (String column : relation.columns()) {
      if (column.matches("(location|town)(_id)?|\\w+key")) {
        types.put(column, "INTEGER");
      } else if (column.matches("address|low|high")) {
        types.put(column, "BIGINT");
      } else if (column.endsWith("_at")) {
        types.put(column, "TIMESTAMP");
      }
    }
    return relation.withTypes(types);
  }
}
