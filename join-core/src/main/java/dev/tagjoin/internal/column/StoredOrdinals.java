package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.key.KeyCodec;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.time.Duration;
import java.util.Map;

/**
 * Gives the ordinals of numbers or times that are stored as longs, in one loop over a vector. Such
 * values cannot fail.
 */
final class StoredOrdinals implements Expression.Evaluator {
  private final Expression.Evaluator values;
  private final long factor;
  private final int scale;
  private final Gather flattener = new Gather();
  private final BytesVector ordinals = new BytesVector().reserve(Batch.MAX_ROWS);
  private final ByteBuilder bytes = new ByteBuilder(0);

  /**
   * Returns whether a column is stored as longs that are compared with no parsing and no change of
   * zone.
   */
  static boolean serves(ValueRule rule) {
    return rule.keepsOrder() && rule.operand().type().layout() == Layout.WHOLE;
  }

  StoredOrdinals(Expression.Evaluator values, Type type) {
    this.values = values;
    boolean isDate = type.kind() == Type.Kind.DATE;
    factor = isDate ? Duration.ofDays(1).toSeconds() : 1;
    scale = isDate ? 0 : type.scale();
  }

  @Override
  public Vector of(Batch batch, Map<Integer, String> faults) {
    LongVector stored = (LongVector) flattener.flat(values.of(batch, faults), batch.size);
    bytes.clear();
    if (scale == 0) {
      putWholes(stored.values, batch.size);
    } else {
      putFractions(stored.values, batch.size);
    }
    ordinals.bytes = bytes.array();
    for (int row = 0; stored.mayHaveNulls && row < batch.size; row++) {
      ordinals.lengths[row] = stored.nulls[row] ? BytesVector.NULL : ordinals.lengths[row];
    }
    return ordinals;
  }

  private void putWholes(long[] stored, int count) {
    byte[] out = bytes.reserve(count * KeyCodec.PART_ROOM);
    for (int row = 0, at = 0; row < count; row++) {
      int end = Ordinals.putWhole(stored[row] * factor, out, at);
      ordinals.starts[row] = at;
      ordinals.lengths[row] = end - at;
      at = end;
    }
  }

  private void putFractions(long[] stored, int count) {
    for (int row = 0; row < count; row++) {
      ordinals.starts[row] = bytes.length();
      Ordinals.put(stored[row], scale, bytes);
      ordinals.lengths[row] = bytes.length() - ordinals.starts[row];
    }
  }
}
