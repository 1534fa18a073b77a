package dev.tagjoin.testing;

import dev.tagjoin.testing.DrawnTable.Row;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Pairs rows one to one in the plainest way: it sorts all candidates, and takes the free ones. */
public final class MatchModel {
  private final List<Row> freeLeft;
  private final List<Row> freeRight;
  private final List<Pair> pairs = new ArrayList<>();

  /** Two rows that a rule has paired. Rules count from 1. */
  public record Pair(Row left, Row right, int rule, boolean tie) {}

  private record Candidate(Row left, Row right, List<BigDecimal> distances) {
    int compareDistances(Candidate other) {
      return Arrays.compare(
          distances.toArray(BigDecimal[]::new), other.distances.toArray(BigDecimal[]::new));
    }

    boolean sharesARowWith(Candidate other) {
      return left.id() == other.left.id() || right.id() == other.right.id();
    }
  }

  /** Applies the rules in their order. A rule's keys are among its conditions. */
  public MatchModel(DrawnTable left, DrawnTable right, List<List<Condition>> rules) {
    freeLeft = new ArrayList<>(left.rows());
    freeRight = new ArrayList<>(right.rows());
    for (int rule = 1; rule <= rules.size(); rule++) {
      List<Candidate> free = candidates(rules.get(rule - 1));
      while (!free.isEmpty()) {
        Candidate best = free.remove(0);
        boolean tie =
            free.stream()
                .anyMatch(other -> other.sharesARowWith(best) && other.compareDistances(best) == 0);
        pairs.add(new Pair(best.left(), best.right(), rule, tie));
        free.removeIf(best::sharesARowWith);
        freeLeft.remove(best.left());
        freeRight.remove(best.right());
      }
    }
  }

  private List<Candidate> candidates(List<Condition> rule) {
    List<Candidate> candidates = new ArrayList<>();
    for (Row a : freeLeft) {
      for (Row b : freeRight) {
        if (rule.stream().allMatch(condition -> condition.holds(a, b))) {
          Stream<Condition> nears = rule.stream().filter(Condition::isNear);
          candidates.add(new Candidate(a, b, nears.map(near -> near.distance(a, b)).toList()));
        }
      }
    }
    // The sort is stable, so equal distances stay in the order of the left and then the right.
    candidates.sort(Candidate::compareDistances);
    return candidates;
  }

  public List<Pair> pairs() {
    return pairs;
  }

  public List<Row> leftLeftovers() {
    return freeLeft;
  }

  public List<Row> rightLeftovers() {
    return freeRight;
  }
}
