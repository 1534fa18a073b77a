package dev.tagjoin.internal.column;

import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.option.Closed;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives each side an interval or a point, such that all rows which pass some tests overlap. The
 * interval search then finds them without trying the other pairs.
 *
 * @param isExact whether all rows that overlap pass those tests, which then need not be made
 */
record Narrowing(List<TermComparison> tests, Span left, Span right, boolean isExact) {
  /** Lets all rows overlap, for tests that no interval can stand for. */
  private static final Narrowing NONE =
      new Narrowing(List.of(), Span.between(null, null), Span.between(null, null), true);

  /** An interval, which has no end where it has no term. */
  record Span(
      TermComparison.@Nullable Term low, TermComparison.@Nullable Term high, Closed closed) {
    static Span between(TermComparison.@Nullable Term low, TermComparison.@Nullable Term high) {
      return new Span(low, high, Closed.BOTH);
    }

    /** Returns the one value that it is, or around which it is a reach; null if there is none. */
    TermComparison.@Nullable Term middle() {
      if (low == null || high == null || closed != Closed.BOTH || low.sign() != -high.sign()) {
        return null;
      }
      TermComparison.Term middle = low.withoutReach();
      return middle.equals(high.withoutReach()) && Objects.equals(low.reach(), high.reach())
          ? middle
          : null;
    }
  }

  Span spanOf(int side) {
    return side == 0 ? left : right;
  }

  /** Returns the ways to narrow by some of these tests. There is at least one. */
  static List<Narrowing> allOf(List<TermComparison> tests) {
    List<Narrowing> all = new ArrayList<>();
    for (TermComparison test : tests) {
      if (test.operator() == Filter.Operator.EQUAL) {
        all.add(new Narrowing(List.of(test), pointOf(test.left()), pointOf(test.right()), true));
      }
      for (TermComparison other : tests) {
        if (test.capsLeft() && other.floorsLeft()) {
          addBothWays(test, other, all);
        }
      }
    }
    for (TermComparison test : tests) {
      if (test.operator().needsOrder()
          && all.stream().noneMatch(known -> known.isExact && known.tests.contains(test))) {
        all.add(oneWay(test));
      }
    }
    return all.isEmpty() ? List.of(NONE) : all;
  }

  private static Span pointOf(TermComparison.Term term) {
    return Span.between(term, term);
  }

  private static Narrowing oneWay(TermComparison test) {
    Span right =
        test.capsLeft()
            ? new Span(null, test.right(), closed(true, test.admitsEqual()))
            : new Span(test.right(), null, closed(test.admitsEqual(), true));
    return new Narrowing(List.of(test), pointOf(test.left()), right, true);
  }

  private static void addBothWays(TermComparison cap, TermComparison floor, List<Narrowing> all) {
    List<TermComparison> both = List.of(cap, floor);
    if (cap.left().equals(floor.left())) {
      Span right =
          new Span(floor.right(), cap.right(), closed(floor.admitsEqual(), cap.admitsEqual()));
      all.add(new Narrowing(both, pointOf(cap.left()), right, true));
    } else if (cap.right().equals(floor.right())) {
      Span left =
          new Span(cap.left(), floor.left(), closed(cap.admitsEqual(), floor.admitsEqual()));
      all.add(new Narrowing(both, left, pointOf(cap.right()), true));
    } else if (cap.left().reach() == null
        && floor.left().reach() == null
        && cap.left().common().domain() == floor.left().common().domain()) {
      // These are the two tests of an overlap. But unlike one, they may also hold for an interval
      // that ends before it starts, so such an interval is taken for the point at its start.
      all.add(
          new Narrowing(
              both,
              Span.between(cap.left(), floor.left()),
              Span.between(floor.right(), cap.right()),
              false));
    }
  }

  private static Closed closed(boolean low, boolean high) {
    return low ? (high ? Closed.BOTH : Closed.LOW) : high ? Closed.HIGH : Closed.NONE;
  }
}
