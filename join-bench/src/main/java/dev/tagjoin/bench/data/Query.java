package dev.tagjoin.bench.data;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.List;

/**
 * A workload's join, once in plain SQL and once as the arguments of {@code tagjoin}. In both, a
 * relation's name stands for its file.
 */
public record Query(List<String> columns, String from, String arguments) {
  static final Query STAFF =
      new Query(
          names("id,name,location,city,region"),
          "employees JOIN locations ON location = location_id",
          "join employees locations --no-header --delimiter | --on 3=1");
  static final Query WIDE = lineItems("--no-header --delimiter | --on 1=1");
  static final Query PARQUET = lineItems("--on l_orderkey=o_orderkey");
  static final Query QUOTED =
      new Query(
          names("id,name,street,town,town_name,district"),
          "people LEFT JOIN towns ON town = town_id",
          "join people towns --on town=town_id --type left");
  static final Query ASOF =
      new Query(
          names("id,symbol,traded_at,price,size,quoted_at,bid,ask"),
          "trades ASOF LEFT JOIN quotes ON symbol = ticker AND traded_at::TIMESTAMP >="
              + " quoted_at::TIMESTAMP",
          "join trades quotes --on symbol=ticker --as-of traded_at=quoted_at --type left");
  static final Query KEYLESS =
      new Query(
          names("id,symbol,traded_at,price,size,ticker,quoted_at,bid,ask"),
          "trades ASOF LEFT JOIN quotes ON traded_at::TIMESTAMP >= quoted_at::TIMESTAMP",
          "join trades quotes --as-of traded_at=quoted_at --type left");
  static final Query RANGE =
      new Query(
          names("id,address,low,high,owner"),
          "points JOIN blocks ON address::BIGINT BETWEEN low::BIGINT AND high::BIGINT",
          "join points blocks --between address=low,high");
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
          "join lineitem orders --on l_orderkey=o_orderkey"
              + " --then customer --on o_custkey=c_custkey"
              + " --then nation --on c_nationkey=n_nationkey"
              + " --then part --on l_partkey=p_partkey"
              + " --then supplier --on l_suppkey=s_suppkey"
              + " --select "
              + STAR_COLUMNS);

  static final Query SLIM =
      new Query(
          names("id,product,quantity,price,category,weight"),
          "sales JOIN products ON product = product_id",
          "join sales products --on product=product_id");
  static final Query JSONL =
      new Query(
          names("id,actor,kind,millis,amount,context,name,country,age"),
          "events JOIN users ON actor = user_id",
          "join events users --on actor=user_id");
  static final Query DIFF =
      revisions(
          "join orders revised --on o_orderkey --type full --compare --changed-only", "_changed");
  static final Query DIFF_COMMAND =
      revisions("diff orders revised --on o_orderkey", "_source", "_changed");
  static final Query APPLY =
      new Query(
          RevisedOrders.COLUMNS,
          """
          (FROM orders ANTI JOIN changes USING (o_orderkey) UNION ALL
            SELECT * EXCLUDE (op, seq) FROM changes
            QUALIFY row_number() OVER (PARTITION BY o_orderkey ORDER BY seq DESC) = 1 AND op <> 'D')\
          """,
          "apply orders changes --on o_orderkey --order-by seq --delete-where op=D");

  /** Returns the arguments one by one. */
  public List<String> words() {
    return Splitter.on(' ').splitToList(arguments);
  }

  /** Returns the exit code of tagjoin when all is well: {@code diff} ends with 4 if rows differ. */
  public int exitCode() {
    return words().get(0).equals("diff") ? 4 : 0;
  }

  private static Query revisions(String arguments, String... added) {
    return differences("orders", "revised", RevisedOrders.COLUMNS, arguments, added);
  }

  /**
   * Returns the rows that differ, with the old values, the new ones and the {@code added} columns.
   * The first of the {@code names} is the key.
   */
  static Query differences(
      String before, String after, List<String> names, String arguments, String... added) {
    List<String> values = names.subList(1, names.size());
    List<String> columns = new ArrayList<>(names);
    values.forEach(name -> columns.add(name + "_right"));
    columns.addAll(List.of(added));
    String from =
        """
        (SELECT #, a.* EXCLUDE (#), %s,
          CASE WHEN b.# IS NULL THEN 'left' WHEN a.# IS NULL THEN 'right' ELSE 'both' END AS _source,
          CASE WHEN a.# = b.# THEN concat_ws('+', %s) END AS _changed
        FROM %s a FULL JOIN %s b USING (#)
        WHERE a.# IS NULL OR b.# IS NULL OR %s)\
        """
            .replace("#", names.get(0))
            .formatted(
                forEach(values, "b.# AS #_right", ", "),
                forEach(values, "if(a.# IS DISTINCT FROM b.#, '#', NULL)", ", "),
                before,
                after,
                forEach(values, "a.# IS DISTINCT FROM b.#", " OR "));
    return new Query(List.copyOf(columns), from, arguments);
  }

  /** Repeats a template, with each name in the place of {@code #}. */
  private static String forEach(List<String> names, String template, String separator) {
    return names.stream().map(name -> template.replace("#", name)).collect(joining(separator));
  }

  private static Query lineItems(String options) {
    return new Query(
        TpchTables.TWO.relations().stream()
            .flatMap(relation -> relation.columns().stream())
            .filter(column -> !column.equals("o_orderkey"))
            .toList(),
        "lineitem JOIN orders ON l_orderkey = o_orderkey",
        "join lineitem orders " + options);
  }

  private static List<String> names(String list) {
    return Splitter.on(',').splitToList(list);
  }
}
