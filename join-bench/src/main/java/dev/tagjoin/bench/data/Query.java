package dev.tagjoin.bench.data;

import com.google.common.base.Splitter;
import java.util.List;

/**
 * A workload's join, once in plain SQL and once as the arguments of {@code tagjoin join}. In both,
 * a relation's name stands for its file.
 */
public record Query(List<String> columns, String from, String arguments) {
  static final Query STAFF =
      new Query(
          names("id,name,location,city,region"),
          "employees JOIN locations ON location = location_id",
          "employees locations --no-header --delimiter | --on 3=1");
  static final Query WIDE = lineItems("--no-header --delimiter | --on 1=1");
  static final Query PARQUET = lineItems("--on l_orderkey=o_orderkey");
  static final Query QUOTED =
      new Query(
          names("id,name,street,town,town_name,district"),
          "people LEFT JOIN towns ON town = town_id",
          "people towns --on town=town_id --type left");
  static final Query ASOF =
      new Query(
          names("id,symbol,traded_at,price,size,quoted_at,bid,ask"),
          "trades ASOF LEFT JOIN quotes ON symbol = ticker AND traded_at::TIMESTAMP >= quoted_at::TIMESTAMP",
          "trades quotes --on symbol=ticker --as-of traded_at=quoted_at --type left");
  static final Query KEYLESS =
      new Query(
          names("id,symbol,traded_at,price,size,ticker,quoted_at,bid,ask"),
          "trades ASOF LEFT JOIN quotes ON traded_at::TIMESTAMP >= quoted_at::TIMESTAMP",
          "trades quotes --as-of traded_at=quoted_at --type left");
  static final Query RANGE =
      new Query(
          names("id,address,low,high,owner"),
          "points JOIN blocks ON address::BIGINT BETWEEN low::BIGINT AND high::BIGINT",
          "points blocks --between address=low,high");
  private static final String STAR_COLUMNS =
      "l_orderkey,l_linenumber,l_quantity,l_extendedprice,l_discount,l_shipdate,"
          + "o_orderdate,o_orderpriority,c_name,c_mktsegment,n_name,p_name,s_name";
  static final Query STAR =
      new Query(
          names(STAR_COLUMNS),
          "lineitem JOIN orders ON l_orderkey = o_orderkey"
              + " JOIN customer ON o_custkey = c_custkey"
              + " JOIN nation ON c_nationkey = n_nationkey"
              + " JOIN part ON l_partkey = p_partkey"
              + " JOIN supplier ON l_suppkey = s_suppkey",
          "lineitem orders --on l_orderkey=o_orderkey"
              + " --then customer --on o_custkey=c_custkey"
              + " --then nation --on c_nationkey=n_nationkey"
              + " --then part --on l_partkey=p_partkey"
              + " --then supplier --on l_suppkey=s_suppkey"
              + " --select "
              + STAR_COLUMNS);

  private static Query lineItems(String options) {
    return new Query(
        TpchTables.TWO.relations().stream()
            .flatMap(relation -> relation.columns().stream())
            .filter(column -> !column.equals("o_orderkey"))
            .toList(),
        "lineitem JOIN orders ON l_orderkey = o_orderkey",
        "lineitem orders " + options);
  }

  private static List<String> names(String list) {
    return Splitter.on(',').splitToList(list);
  }
}
