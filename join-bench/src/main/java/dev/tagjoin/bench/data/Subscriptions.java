package dev.tagjoin.bench.data;

import java.nio.file.Path;
import java.util.List;

/**
 * A million payments of one amount in each book, which makes 19 billion candidate pairs. The bank
 * collects once a week and the ledger books every day, so no candidates cross between weeks, and a
 * week's n-th line pairs with its n-th closest entry.
 */
record Subscriptions() implements Books {
  static final Query MATCH = Books.match("--on amount --near day:3d");

  @Override
  public List<String> queries(double scale, Path dataFolder) {
    int rows = Generator.scaled(1_000_000, scale);
    return List.of(
        """
        SELECT i, 'BANK-' || i, DATE '2026-01-04' + 7 * (seeded(i, 'week') %% 52)::INTEGER,
          9.99::DECIMAL(12, 2), 'payee ' || seeded(i, 'payee') %% 100000
        FROM range(%s) t(i)\
        """
            .formatted(rows),
        """
        SELECT i, 'INV-' || i, DATE '2026-01-01' + (seeded(i, 'day') %% 364)::INTEGER,
          9.99::DECIMAL(12, 2), (4000 + seeded(i, 'account') %% 200)::INTEGER
        FROM range(%s) t(i)\
        """
            .formatted(rows));
  }

  @Override
  public String pairs(String statement, String ledger, Path scratch) {
    return """
    SELECT a.id AS line, b.id AS entry, 1 AS _rule, a.has_rival OR b.has_rival AS _tie
    FROM (SELECT id, (day - DATE '2026-01-01') // 7 AS week, row_number() OVER (PARTITION BY week ORDER BY id) AS n,
        id < max(id) OVER (PARTITION BY week) AS has_rival FROM (%s)) a
    JOIN (SELECT id, (day - DATE '2026-01-01') // 7 AS week, abs((day - DATE '2026-01-01') %% 7 - 3) AS distance,
        row_number() OVER (PARTITION BY week ORDER BY distance, id) AS n,
        id < max(id) OVER (PARTITION BY week, distance) AS has_rival FROM (%s)) b USING (week, n)\
    """
        .formatted(statement, ledger);
  }
}
