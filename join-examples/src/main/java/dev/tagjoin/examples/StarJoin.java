package dev.tagjoin.examples;

import static dev.tagjoin.option.JoinType.INNER;
import static dev.tagjoin.option.JoinType.LEFT;
import static dev.tagjoin.source.KeyExtractor.ofText;

import dev.tagjoin.Join;
import dev.tagjoin.Source;
import dev.tagjoin.Table;
import dev.tagjoin.TableJoin;
import dev.tagjoin.TableSink;
import dev.tagjoin.option.FileFormat;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.TableRow;
import java.util.function.BiFunction;
import org.apache.hadoop.fs.Path;

/** Chains over TPC-H's tables, each of which is a file or a folder in {@code tables}. */
public final class StarJoin {
  private StarJoin() {}

  /** Six sources in five steps, with a filter on the result and a computed column. */
  @SuppressWarnings("NullAway") // These columns have no nulls.
  public static JoinReport run(Path tables, Path out) {
    // snippet: star
    BiFunction<String, String, Source<TableRow>> table =
        (name, key) -> Source.table(name, Table.at(new Path(tables, name)).key(key));
    Source<TableRow> items = table.apply("lineitem", "l_orderkey");
    Source<TableRow> orders = table.apply("orders", "o_orderkey");
    Source<TableRow> customers = table.apply("customer", "c_custkey");
    Source<TableRow> nations = table.apply("nation", "n_nationkey");
    Source<TableRow> parts = table.apply("part", "p_partkey");
    Source<TableRow> suppliers = table.apply("supplier", "s_suppkey");
    return Join.inner(items, orders)
        .then(INNER, customers, ofText(row -> row.get(orders).getString("o_custkey")))
        .then(INNER, nations, ofText(row -> row.get(customers).getString("c_nationkey")))
        .then(INNER, parts, ofText(row -> row.get(items).getString("l_partkey")))
        .then(LEFT, suppliers, ofText(row -> row.get(items).getString("l_suppkey")))
        .where(row -> row.get(items).getInt("l_quantity") > row.get(parts).getInt("p_size"))
        .columnsOf(nations, "n_name")
        .columnsOf(suppliers, "s_name")
        .column("year", Integer.class, row -> row.get(orders).getDate("o_orderdate").getYear())
        .decimal("price", 15, 2, row -> row.get(items).getDecimal("l_extendedprice"))
        .writeTo(TableSink.folder(out).format(FileFormat.PARQUET))
        .run();
    // end
  }

  /** A chain that passes its values through, and makes no object for a row. */
  public static JoinReport passThrough(Path orders, Path customers, Path nations, Path out) {
    // snippet: parquet-chain
    JoinReport report =
        TableJoin.of(INNER, Table.at(orders).key("o_custkey"), Table.at(customers).key("c_custkey"))
            .then(LEFT, Table.at(nations).key("n_nationkey"), "c_nationkey")
            .select("o_orderkey", "c_name", "n_name")
            .writeTo(TableSink.folder(out).partitionBy("n_name"))
            .run();
    // end
    return report;
  }
}
