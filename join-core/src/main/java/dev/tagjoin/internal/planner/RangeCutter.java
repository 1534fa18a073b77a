package dev.tagjoin.internal.planner;

import com.google.common.math.LongMath;
import com.google.common.primitives.ImmutableLongArray;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.ByteKey;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;

/**
 * Cuts a key's rows into ranges of the axis, from its samples. An interval is copied once for each
 * cut that it spans.
 */
final class RangeCutter {
  // A cut may move by this share of a range, to a place that fewer intervals span.
  private static final double LEEWAY = 0.25;

  /** So many sampled partners of one row are no effect of the inputs' order. */
  private static final int MANY_PARTNERS = 32;

  private final List<Side> sides;
  // The sampled starts, and the rows before the middle of each.
  private final long[] values;
  private final double[] rowsBefore;
  private final double rows;
  private final double mostAtOneValue;

  /** A source's sampled rows, each of which stands for {@code weight} rows. */
  private static final class Side {
    final List<Sample.Span> spans;
    final double weight;
    final long[] starts;
    final long[] ends;

    Side(Sample sample, ByteKey key) {
      this(
          sample.spans().getOrDefault(key, List.of()),
          sample.rows() / (double) Math.max(1, sample.seen()));
    }

    Side(List<Sample.Span> spans, double weight) {
      this.spans = spans;
      this.weight = weight;
      starts = spans.stream().mapToLong(Sample.Span::start).sorted().toArray();
      ends =
          spans.stream().mapToLong(span -> Math.max(span.start(), span.end())).sorted().toArray();
    }

    /** Returns the rows that start before one value and do not end before another. */
    double reaching(long startsBefore, long end) {
      return weight * Math.max(0, countBelow(starts, startsBefore) - countBelow(ends, end));
    }

    double overlapping(Sample.Span span) {
      return reaching(LongMath.saturatedAdd(span.end(), 1), span.start());
    }

    private static int countBelow(long[] sorted, long value) {
      int low = 0;
      for (int high = sorted.length; low < high; ) {
        int middle = (low + high) >>> 1;
        if (sorted[middle] < value) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return low;
    }
  }

  RangeCutter(List<Sample> samples, ByteKey key) {
    sides = samples.stream().map(sample -> new Side(sample, key)).toList();
    TreeMap<Long, Double> rowsAt = new TreeMap<>();
    sides.forEach(
        side -> side.spans.forEach(span -> rowsAt.merge(span.start(), side.weight, Double::sum)));
    values = Longs.toArray(rowsAt.keySet());
    rowsBefore = new double[values.length];
    double sum = 0;
    int index = 0;
    for (double here : rowsAt.values()) {
      rowsBefore[index++] = sum + here / 2;
      sum += here;
    }
    rows = sum;
    mostAtOneValue = rowsAt.values().stream().reduce(0.0, Math::max);
  }

  /** Returns the number of different starts in the samples. */
  int values() {
    return values.length;
  }

  double mostAtOneValue() {
    return mostAtOneValue;
  }

  /** Estimates how many pairs of rows overlap. */
  double pairs() {
    return sides.get(0).weight
        * sides.get(0).spans.stream().mapToDouble(sides.get(1)::overlapping).sum();
  }

  /**
   * Estimates how many pairs overlap, and errs low. Two inputs are often in the same order, so that
   * their samples hold each other's few partners, which say nothing of the rows that were not seen.
   * Such partners lie in the same half of both samples, and are left out.
   */
  double leastPairs() {
    Side left = sides.get(0);
    Side right = sides.get(1);
    int middle = right.spans.size() / 2;
    List<Side> halves =
        List.of(
            new Side(right.spans.subList(middle, right.spans.size()), right.weight),
            new Side(right.spans.subList(0, middle), right.weight));
    double pairs = 0;
    for (int index = 0; index < left.spans.size(); index++) {
      Sample.Span span = left.spans.get(index);
      double all = right.overlapping(span);
      pairs +=
          all >= MANY_PARTNERS * right.weight
              ? all
              : 2 * halves.get(2 * index / left.spans.size()).overlapping(span);
    }
    return left.weight * pairs;
  }

  private double copies(long cut) {
    return sides.stream().mapToDouble(side -> side.reaching(cut, cut)).sum();
  }

  /** Estimates how many copies of intervals these cuts make. */
  double copies(ImmutableLongArray cuts) {
    return cuts.stream().mapToDouble(this::copies).sum();
  }

  /**
   * Returns the cuts of up to so many ranges of about equal rows, and of fewer where those would
   * make too many copies.
   */
  ImmutableLongArray cut(int wanted, double allowedCopies) {
    for (int ranges = wanted; ranges > 1 && values.length > 0; ranges -= Math.max(1, ranges / 4)) {
      ImmutableLongArray cuts = cut(ranges);
      if (copies(cuts) <= allowedCopies) {
        return cuts;
      }
    }
    return ImmutableLongArray.of();
  }

  private ImmutableLongArray cut(int ranges) {
    ImmutableLongArray.Builder cuts = ImmutableLongArray.builder();
    double leeway = LEEWAY * rows / ranges;
    for (int made = 1; made < ranges; made++) {
      int even = firstAfter(rows * made / ranges);
      int best = even;
      for (int index = firstAfter(rows * made / ranges - leeway);
          index < firstAfter(rows * made / ranges + leeway);
          index++) {
        // Only a real saving is worth an uneven load.
        best =
            copies(values[index]) < Math.min(copies(values[best]), copies(values[even]) / 2)
                ? index
                : best;
      }
      cuts.add(values[best]);
    }
    return cuts.build();
  }

  private int firstAfter(double rowsSoFar) {
    int found = Arrays.binarySearch(rowsBefore, rowsSoFar);
    return Math.min(values.length - 1, found < 0 ? ~found : found);
  }
}
