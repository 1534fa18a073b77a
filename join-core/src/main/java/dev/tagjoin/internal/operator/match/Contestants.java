package dev.tagjoin.internal.operator.match;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.buildside.LongArray;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.plan.Criterion;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * The rows of one key that compete under a rule, as plain longs: the left rows, and then the right
 * ones. Each has its value for every test, its place in the input, its id and its partner.
 */
@SuppressWarnings("NullAway.Init") // Every key starts with load.
final class Contestants {
  /** Stands for no row. */
  static final int NONE = -1;

  final Scale[] scales;

  /** Counts the first tests, which are those of distances. */
  final int distances;

  private final int width;
  private final SharedArray room = new SharedArray();
  private final Envelope envelope = new Envelope();
  private final Slice[] ordinals;

  /** Has the tests whose unit does not fit all values of the key. */
  private final BitSet unfit = new BitSet();

  private final int[] counts = new int[2];
  private LongArray cells;

  /** Takes the rows of a key that a null keeps out of the rule. */
  interface Excluded {
    void take(int source, RowStore rows, int id) throws IOException, InterruptedException;
  }

  Contestants(List<Criterion> tests) {
    scales = tests.stream().map(Scale::new).toArray(Scale[]::new);
    distances = (int) Arrays.stream(scales).filter(Scale::isDistance).count();
    width = scales.length + 3;
    ordinals = Stream.generate(Slice::new).limit(scales.length).toArray(Slice[]::new);
  }

  /** Takes the rows of a key in the place of those before. */
  void load(BuildSide side, int key, Excluded excluded) throws IOException, InterruptedException {
    cells = room.take(((long) side.count(0, key) + side.count(1, key)) * width, side.arrays());
    for (Scale scale : scales) {
      scale.restart();
    }
    unfit.clear();
    int row = 0;
    for (int source = 0; source < 2; source++) {
      int first = row;
      RowStore rows = side.store(source);
      for (int slot = side.index().from(source, key), end = side.index().to(source, key);
          slot < end;
          slot++) {
        int id = side.row(source, slot);
        Slice run = rows.open(id, 0, envelope).order;
        if (run.length == 0) {
          excluded.take(source, rows, id);
        } else {
          add(row++, id, run);
        }
      }
      counts[source] = row - first;
    }
    for (int test = unfit.nextSetBit(0); test >= 0; test = unfit.nextSetBit(test + 1)) {
      refit(side, test);
    }
  }

  private void add(int row, int id, Slice run) {
    cells.set(row * width + scales.length, TestedValues.placeOf(run));
    cells.set(row * width + scales.length + 1, id);
    cells.set(row * width + scales.length + 2, NONE);
    TestedValues.split(run, ordinals);
    for (int test = 0; test < scales.length; test++) {
      if (!convert(row, test)) {
        unfit.set(test);
      }
    }
  }

  /** Gives the open row its long for a test, and returns whether the unit fits its value. */
  private boolean convert(int row, int test) {
    long units = scales[test].toUnits(ordinals[test]);
    cells.set(row * width + test, units);
    return units != Ordinals.NO_UNITS;
  }

  /** Gives the rows their longs for a test in a unit that fits all values, or else as ranks. */
  private void refit(BuildSide side, int test) throws IOException {
    scales[test].forgetUnit();
    long pooled = 0;
    for (int row = 0; row < size(); row++) {
      open(side, row);
      scales[test].fit(ordinals[test]);
      pooled += RankedValues.longsFor(ordinals[test]);
    }
    boolean fits = true;
    for (int row = 0; fits && row < size(); row++) {
      open(side, row);
      fits = convert(row, test);
    }
    if (fits) {
      return;
    }
    RankedValues values = new RankedValues(size(), pooled, side.arrays());
    for (int row = 0; row < size(); row++) {
      open(side, row);
      values.add(row, ordinals[test]);
    }
    values.rank((row, rank) -> cells.set(row * width + test, rank));
    scales[test].rank(values);
  }

  private void open(BuildSide side, int row) throws IOException {
    TestedValues.split(side.store(sourceOf(row)).open(id(row), 0, envelope).order, ordinals);
  }

  int size() {
    return counts[0] + counts[1];
  }

  /** Returns the number of left rows, which is also the first right row. */
  int lefts() {
    return counts[0];
  }

  int sourceOf(int row) {
    return row < counts[0] ? 0 : 1;
  }

  /** Returns a row's value for a test. After the last test comes its place. */
  long value(int row, int test) {
    return cells.get(row * width + test);
  }

  long place(int row) {
    return value(row, scales.length);
  }

  int id(int row) {
    return (int) value(row, scales.length + 1);
  }

  int partner(int row) {
    return (int) value(row, scales.length + 2);
  }

  void pair(int one, int other) {
    cells.set(one * width + scales.length + 2, other);
    cells.set(other * width + scales.length + 2, one);
  }

  /** Swaps two rows of one side. No row may have a partner yet. */
  void swap(int one, int other) {
    for (int cell = 0; cell < width - 1; cell++) {
      long own = cells.get(one * width + cell);
      cells.set(one * width + cell, cells.get(other * width + cell));
      cells.set(other * width + cell, own);
    }
  }

  /** Returns whether two rows of different sides pass all tests. */
  boolean areCandidates(int one, int other) {
    int left = Math.min(one, other);
    int right = Math.max(one, other);
    for (int test = 0; test < scales.length; test++) {
      if (!scales[test].passes(value(left, test), value(right, test))) {
        return false;
      }
    }
    return true;
  }

  /** Compares the distances between rows {@code a} and {@code b} with those of the other two. */
  int compareDistances(int a, int b, int c, int d) {
    int order = 0;
    for (int test = 0; order == 0 && test < distances; test++) {
      order =
          scales[test].compareGaps(value(a, test), value(b, test), value(c, test), value(d, test));
    }
    return order;
  }

  /** Returns whether a row is still free when the sorted pairs reach another row's pair. */
  boolean outlasts(int rival, int paired) {
    int partner = partner(rival);
    int otherPartner = partner(paired);
    if (partner == NONE || otherPartner == NONE) {
      return otherPartner != NONE;
    }
    int order = compareDistances(rival, partner, paired, otherPartner);
    return order != 0
        ? order > 0
        : place(Math.min(rival, partner)) > place(Math.min(paired, otherPartner));
  }
}
