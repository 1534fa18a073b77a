package dev.tagjoin.bench.data;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * 5 M accounts of ten columns, and a shuffled copy.
 *
 * @param changes what the copy replaces, where {@code draw} is a random number below 1,000
 */
record MigratedAccounts(String changes) implements SqlInputs {
  private static final List<String> COLUMNS =
      List.of(
          "id", "name", "city", "status", "balance", "visits", "score", "opened", "seen", "note");

  static final Query DIFF =
      Query.differences(
          "accounts", "migrated", COLUMNS, "diff accounts migrated --on id", "_source", "_changed");

  static final MigratedAccounts ONE_PERCENT_CHANGED =
      new MigratedAccounts(
          """
          (balance + if(draw < 5, draw + 1, 0))::DECIMAL(12, 2) AS balance,
          if(draw BETWEEN 4 AND 7, upper(city), city) AS city, if(draw BETWEEN 7 AND 9, 'revised', note) AS note\
          """);
  static final MigratedAccounts PADDED_AND_SHIFTED =
      new MigratedAccounts("rpad(name, 24, ' ') AS name, seen + INTERVAL 5 HOUR AS seen");

  @Override
  public List<Relation> relations() {
    return List.of(
        new Relation("accounts", COLUMNS, Map.of()), new Relation("migrated", COLUMNS, Map.of()));
  }

  @Override
  public List<String> queries(double scale, Path dataFolder) {
    String accounts =
        """
        SELECT i AS id, 'holder ' || seeded(i, 'name') %% 10000000 AS name, 'city ' || seeded(i, 'city') %% 2000 AS city,
          ['open', 'closed', 'frozen'][1 + (seeded(i, 'status') %% 3)::INTEGER] AS status,
          ((seeded(i, 'balance') %% 10000000)::BIGINT * 0.01)::DECIMAL(12, 2) AS balance,
          (seeded(i, 'visits') %% 1000)::INTEGER AS visits, (seeded(i, 'score') %% 100000) / 1000 AS score,
          DATE '2016-01-01' + (seeded(i, 'opened') %% 3650)::INTEGER AS opened,
          TIMESTAMP '2026-01-01' + to_seconds((seeded(i, 'seen') %% 31536000)::BIGINT) AS seen,
          'note ' || hex(seeded(i, 'note')) AS note
        FROM range(%s) t(i)\
        """
            .formatted(Generator.scaled(5_000_000, scale));
    return List.of(
        accounts + " ORDER BY seeded(i, 'order')",
        """
        SELECT * EXCLUDE (draw) REPLACE (%s)
        FROM (SELECT *, (seeded(id, 'changed') %% 1000)::INTEGER AS draw FROM (%s))
        ORDER BY seeded(id, 'new order')\
        """
            .formatted(changes, accounts));
  }
}
