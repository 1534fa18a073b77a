package dev.tagjoin.bench.data;

import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The reference of {@code match}: it sorts a rule's candidates, and takes each that is free. */
final class PairModel {
  private final List<Pair> pairs = new ArrayList<>();
  private final Map<Integer, Integer> pairOfLine = new HashMap<>();
  private final Map<Integer, Integer> pairOfEntry = new HashMap<>();
  private final BitSet ties = new BitSet();

  private PairModel() {}

  /**
   * A rule in SQL, where {@code a} has the free lines of the statement and {@code b} the free
   * entries of the ledger.
   *
   * @param distance a whole number that orders the candidates
   */
  record Rule(String candidates, String distance) {}

  private record Pair(int line, int entry, long distance) {}

  /** Writes the pairs of two queries' rows to {@code file}, and returns the query that reads it. */
  static String pairs(String statement, String ledger, List<Rule> rules, Path file)
      throws IOException, SQLException {
    Files.writeString(file, String.join(",", Books.PAIRS.columns()) + "\n");
    Relation typed =
        Books.PAIRS.withTypes(
            Map.of("line", "BIGINT", "entry", "BIGINT", "_rule", "INTEGER", "_tie", "BOOLEAN"));
    String taken = "FROM " + Layout.CSV.scan(file, typed);
    for (int number = 1; number <= rules.size(); number++) {
      Rule rule = rules.get(number - 1);
      String candidates =
          """
          WITH taken AS (%s), a AS (FROM (%s) ANTI JOIN taken ON id = line),
            b AS (FROM (%s) ANTI JOIN taken ON id = entry)
          SELECT a.id, b.id, (%s)::BIGINT FROM %s ORDER BY 3, 1, 2\
          """
              .formatted(taken, statement, ledger, rule.distance(), rule.candidates());
      Files.write(file, DuckDb.read(candidates, PairModel::of).lines(number), APPEND);
    }
    return taken;
  }

  private static PairModel of(ResultSet candidates) throws SQLException {
    PairModel model = new PairModel();
    while (candidates.next()) {
      model.offer(new Pair(candidates.getInt(1), candidates.getInt(2), candidates.getLong(3)));
    }
    return model;
  }

  /** A candidate was free until the first pair took one of its rows, so only that pair can tie. */
  private void offer(Pair candidate) {
    int next = pairs.size();
    int first =
        Math.min(
            pairOfLine.getOrDefault(candidate.line(), next),
            pairOfEntry.getOrDefault(candidate.entry(), next));
    if (first == next) {
      pairs.add(candidate);
      pairOfLine.put(candidate.line(), next);
      pairOfEntry.put(candidate.entry(), next);
    } else if (pairs.get(first).distance() == candidate.distance()) {
      ties.set(first);
    }
  }

  private List<String> lines(int rule) {
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < pairs.size(); i++) {
      lines.add(pairs.get(i).line() + "," + pairs.get(i).entry() + "," + rule + "," + ties.get(i));
    }
    return lines;
  }
}
