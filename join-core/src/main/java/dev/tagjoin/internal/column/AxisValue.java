package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.plan.Reach;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.function.ToIntFunction;

/** The values by which conditions place a row on an axis. All are {@link Ordinals}. */
sealed interface AxisValue extends Expression {
  /** Gives the least value within a distance for the sign -1, and the greatest for 1. */
  record Within(Expression values, Distance distance, int sign) implements AxisValue {
    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      Reach reach = new Reach(distance);
      return Expression.converting(
          values.open(places),
          (cell, out) -> {
            out.write(reach.bound(cell, sign));
            return true;
          },
          Type.STRING);
    }
  }

  /** Gives texts ordinals in their own order. */
  record OfText(Expression values) implements AxisValue {
    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      return Expression.converting(
          values.open(places),
          (cell, out) -> {
            Ordinals.putText(cell, out);
            return true;
          },
          Type.STRING);
    }
  }

  /** Gives every row the least of all ordinals for the sign -1, and the greatest for 1. */
  record Endless(int sign) implements AxisValue {
    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      ByteBuilder ordinal = new ByteBuilder();
      Ordinals.putNonFinite(sign < 0 ? Double.NEGATIVE_INFINITY : Double.NaN, ordinal);
      Vector constant = DictionaryVector.constant(Layout.BYTES, ordinal.viewIn(new Slice()));
      return (batch, faults) -> constant;
    }
  }

  /** Gives the greater of two values, or null if either is null. */
  record Greater(Expression one, Expression other) implements AxisValue {
    @Override
    public Evaluator open(ToIntFunction<Carried> places) {
      Evaluator ones = one.open(places);
      Evaluator others = other.open(places);
      VectorBuilder out = new VectorBuilder(Layout.BYTES);
      Slice view = new Slice();
      Slice otherView = new Slice();
      return (batch, faults) -> {
        Vector firsts = ones.of(batch, faults);
        Vector seconds = others.of(batch, faults);
        out.clear();
        for (int row = 0; row < batch.size; row++) {
          Slice first = firsts.cell(row, view);
          Slice second = seconds.cell(row, otherView);
          out.add(
              first == null || second == null
                  ? null
                  : first.compareTo(second) > 0 ? first : second);
        }
        return out.build();
      };
    }
  }

  /**
   * Returns values that were read in a type as ordinals, which those of a text are not by
   * themselves.
   */
  static Expression of(Expression values, CommonType common) {
    return common.form().isOrdinal() ? values : new OfText(values);
  }
}
