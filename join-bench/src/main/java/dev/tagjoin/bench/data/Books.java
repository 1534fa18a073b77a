package dev.tagjoin.bench.data;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A bank statement and a ledger, with a third file of the pairs that {@code match} must find. A
 * row's id is its place in its file, so that the pairs can follow the order of the input.
 */
interface Books extends SqlInputs {
  Relation STATEMENT = book("statement", "payee");
  Relation LEDGER = book("ledger", "account");
  Relation PAIRS = new Relation("pairs", "line", "entry", "_rule", "_tie");

  /**
   * Returns the query for the pairs, given the queries that read the two books. It may keep its
   * work in the file {@code scratch}.
   */
  String pairs(String statement, String ledger, Path scratch) throws IOException, SQLException;

  @Override
  default List<Relation> relations() {
    return List.of(STATEMENT, LEDGER, PAIRS);
  }

  @Override
  default long write(Layout layout, double scale, Path folder) throws IOException, SQLException {
    long rows = SqlInputs.super.write(layout, scale, folder);
    Path scratch = folder.resolve("scratch");
    String pairs = pairs(layout.query(folder, STATEMENT), layout.query(folder, LEDGER), scratch);
    layout.write(pairs, layout.file(folder, PAIRS));
    Files.deleteIfExists(scratch);
    return rows;
  }

  /** Returns the match by these rules, whose reference is the file of pairs. */
  static Query match(String rules) {
    return query(
        "statement a LEFT JOIN pairs ON a.id = line FULL JOIN ledger b ON b.id = entry",
        "match statement ledger " + rules,
        "_rule",
        "_tie");
  }

  /** Returns a query whose result has the columns of both books, their source and {@code added}. */
  static Query query(String join, String arguments, String... added) {
    List<String> right = List.of("id_right", "ref_right", "day_right", "amount_right", "account");
    return new Query(
        Stream.of(STATEMENT.columns(), right, List.of("_source"), List.of(added))
            .flatMap(List::stream)
            .toList(),
        """
        (SELECT a.*, b.id AS id_right, b.ref AS ref_right, b.day AS day_right, b.amount AS amount_right, b.account,
          CASE WHEN b.id IS NULL THEN 'left' WHEN a.id IS NULL THEN 'right' ELSE 'both' END AS _source, %s
        FROM %s)\
        """
            .formatted(String.join(", ", added), join),
        arguments);
  }

  private static Relation book(String name, String lastColumn) {
    return new Relation(
        name,
        List.of("id", "ref", "day", "amount", lastColumn),
        Map.of("id", "BIGINT", "day", "DATE", "amount", "DECIMAL(12, 2)"));
  }
}
