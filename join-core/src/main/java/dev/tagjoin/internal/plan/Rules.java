package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.key.Domain;
import java.util.List;

/**
 * The rules of a match, bound to its inputs.
 *
 * @param shown for each side, the names of the columns that a report shows of a leftover
 */
public record Rules(List<Rule> all, List<List<String>> shown) {
  /**
   * One rule. Its steps read rows that an earlier job hands over, so their listings are set only
   * once that job has run.
   *
   * @param step applies the rule to the leftovers of the rule before
   * @param uncut applies it to the rows that the ranges of a cut key have left open
   * @param parts its key columns and then its tests
   * @param settings mentions of all that the user said of it
   */
  public record Rule(
      Request.Step step, Request.Step uncut, List<Part> parts, List<String> settings) {}

  /** Something that a rule demands of a pair, and what its values are compared as. */
  public record Part(Criterion test, Domain domain) {}
}
