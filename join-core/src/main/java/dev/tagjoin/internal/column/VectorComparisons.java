package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.operator.join.PairCondition;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Tests a batch of pairs, one comparison of two vectors at a time. Each task has its own copy. */
final class VectorComparisons implements PairCondition {
  private static final long serialVersionUID = 1;

  private final List<Test> tests;
  private final Projection.Part pairs;
  private transient @Nullable List<Comparer> comparers;

  /** Compares two vectors without nulls: of longs, or of bytes that order as the values do. */
  record Test(Carried left, Filter.Operator operator, Carried right) implements Serializable {}

  VectorComparisons(List<Test> tests, Projection.Part pairs) {
    this.tests = tests;
    this.pairs = pairs;
  }

  @Override
  public void test(Batch batch, boolean[] holds, Runnable onRow) {
    if (comparers == null) {
      ToIntFunction<Carried> places = Projection.placesIn(pairs.vectors());
      comparers = tests.stream().map(test -> new Comparer(test, places)).toList();
    }
    Arrays.fill(holds, 0, batch.size, true);
    for (Comparer comparer : comparers) {
      comparer.narrow(batch, holds);
    }
  }

  @Override
  public boolean isHarmless() {
    return true;
  }

  private static final class Comparer {
    private final int left;
    private final int right;
    private final Gather leftValues = new Gather();
    private final Gather rightValues = new Gather();

    /** Says whether a pair passes whose left value is less, equal or greater. */
    private final boolean[] passes;

    Comparer(Test test, ToIntFunction<Carried> places) {
      left = places.applyAsInt(test.left);
      right = places.applyAsInt(test.right);
      Filter.Operator operator = test.operator;
      passes = new boolean[] {operator.admits(-1), operator.admits(0), operator.admits(1)};
    }

    void narrow(Batch batch, boolean[] holds) {
      Vector lefts = leftValues.flat(batch.columns[left], batch.size);
      Vector rights = rightValues.flat(batch.columns[right], batch.size);
      if (lefts instanceof LongVector wholes) {
        narrow(wholes.values, ((LongVector) rights).values, batch.size, holds);
      } else {
        narrow((BytesVector) lefts, (BytesVector) rights, batch.size, holds);
      }
    }

    private void narrow(long[] lefts, long[] rights, int count, boolean[] holds) {
      for (int row = 0; row < count; row++) {
        holds[row] &= passes[1 + Integer.signum(Long.compare(lefts[row], rights[row]))];
      }
    }

    private void narrow(BytesVector lefts, BytesVector rights, int count, boolean[] holds) {
      for (int row = 0; row < count; row++) {
        int order =
            Words.compare(
                lefts.bytes,
                lefts.starts[row],
                lefts.lengths[row],
                rights.bytes,
                rights.starts[row],
                rights.lengths[row]);
        holds[row] &= passes[1 + Integer.signum(order)];
      }
    }
  }
}
