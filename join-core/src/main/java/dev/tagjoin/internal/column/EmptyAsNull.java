package dev.tagjoin.internal.column;

import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Vector;
import java.util.Map;

/** Makes nulls of empty texts, and copies no text for that. */
final class EmptyAsNull implements Expression.Evaluator {
  private final Expression.Evaluator texts;
  private final Gather flattener = new Gather();
  private final BytesVector out = new BytesVector();

  EmptyAsNull(Expression.Evaluator texts) {
    this.texts = texts;
  }

  @Override
  public Vector of(Batch batch, Map<Integer, String> faults) {
    BytesVector all = (BytesVector) flattener.flat(texts.of(batch, faults), batch.size);
    out.reserve(batch.size).bytes = all.bytes;
    System.arraycopy(all.starts, 0, out.starts, 0, batch.size);
    int[] from = all.lengths;
    int[] to = out.lengths;
    for (int row = 0; row < batch.size; row++) {
      to[row] = from[row] | (from[row] - 1) >> 31;
    }
    return out;
  }
}
