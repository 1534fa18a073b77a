package dev.tagjoin.bench.data;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/**
 * 5 M payments of one year, in both books. Of a hundred, 60 have the same reference, 25 only the
 * same amount, 10 an amount that is some cents off, and 5 nothing in common. A tenth of the amounts
 * is round, so that rows compete, and one reference in a hundred is used twice.
 */
record Payments() implements Books {
  static final Query MATCH =
      Books.match(
          "--on ref --else --on amount --near day:3d --else --near amount:0.05 --near day:3d");
  static final Query FULL_JOIN =
      Books.query(
          "statement a FULL JOIN ledger b ON a.ref = b.ref",
          "join statement ledger --on ref --type full --keep-keys --indicator");

  static final PairModel.Rule BY_AMOUNT =
      new PairModel.Rule(
          "a JOIN b ON a.amount = b.amount WHERE abs(a.day - b.day) <= 3", "abs(a.day - b.day)");

  private static final List<PairModel.Rule> RULES =
      List.of(
          new PairModel.Rule("a JOIN b USING (ref)", "0"),
          BY_AMOUNT,
          // A cent outweighs the three days, since the amount's distance comes first.
          new PairModel.Rule(
              """
              (SELECT *, unnest(range(-5, 6)) AS cents FROM a) a
              JOIN b ON (a.amount * 100)::BIGINT + cents = (b.amount * 100)::BIGINT WHERE abs(a.day - b.day) <= 3\
              """,
              "4 * abs(cents) + abs(a.day - b.day)"));

  @Override
  public List<String> queries(double scale, Path dataFolder) {
    int rows = Generator.scaled(5_000_000, scale);
    // The amounts grow with the rows, so that a row has as many rivals at every scale.
    String payments =
        """
        (SELECT i, seeded(i, 'kind') %% 100 AS kind, 'INV-' || (10000000 + i - (i %% 100 = 1)::INTEGER) AS ref,
          DATE '2026-01-01' + (seeded(i, 'day') %% 365)::INTEGER AS booked,
          (1000 + seeded(i, 'amount') %% %s)::BIGINT AS drawn,
          if(seeded(i, 'round') %% 10 = 0, drawn // 1000 * 1000, drawn) AS cents
        FROM range(%s) t(i))\
        """
            .formatted(Generator.scaled(1_000_000, scale), rows);
    return List.of(
        """
        SELECT row_number() OVER (ORDER BY seeded(i, 'line'), i) - 1 AS id,
          CASE WHEN kind < 60 THEN ref WHEN kind %% 2 = 0 THEN 'BANK-' || i END,
          booked + (seeded(i, 'delay') %% 4)::INTEGER + if(kind < 95, 0, 30),
          ((cents + if(kind BETWEEN 85 AND 94, [-5, -4, -3, -2, -1, 1, 2, 3, 4, 5][kind::INTEGER - 84], 0))
            * 0.01)::DECIMAL(12, 2),
          'payee ' || seeded(i, 'payee') %% 100000
        FROM %s ORDER BY id\
        """
            .formatted(payments),
        """
        SELECT row_number() OVER (ORDER BY seeded(i, 'entry'), i) - 1 AS id, ref, booked,
          (cents * 0.01)::DECIMAL(12, 2), (4000 + seeded(i, 'account') %% 200)::INTEGER
        FROM %s ORDER BY id\
        """
            .formatted(payments));
  }

  @Override
  public String pairs(String statement, String ledger, Path scratch)
      throws IOException, SQLException {
    return PairModel.pairs(statement, ledger, RULES, scratch);
  }
}
