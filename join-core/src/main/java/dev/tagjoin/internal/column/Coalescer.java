package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Evaluates {@link Expression.FirstPresent}. A later value that fails is no fault in a row that
 * does not take it.
 */
final class Coalescer implements Expression.Evaluator {
  private final List<Expression.Evaluator> choices;
  private final int[] presences;
  private final Vector[] vectors;
  private final List<Map<Integer, String>> ownFaults;
  private final VectorBuilder out;
  private final Slice view = new Slice();

  Coalescer(List<Expression.Evaluator> choices, int[] presences, Layout layout) {
    this.choices = choices;
    this.presences = presences;
    vectors = new Vector[choices.size()];
    ownFaults = Stream.<Map<Integer, String>>generate(HashMap::new).limit(choices.size()).toList();
    out = new VectorBuilder(layout);
  }

  @Override
  public Vector of(Batch batch, Map<Integer, String> faults) {
    if (!batch.columns[presences[0]].hasNull(batch.size)) {
      return choices.get(0).of(batch, faults);
    }
    for (int choice = 0; choice < vectors.length; choice++) {
      ownFaults.get(choice).clear();
      vectors[choice] = choices.get(choice).of(batch, ownFaults.get(choice));
    }
    out.clear();
    for (int row = 0; row < batch.size; row++) {
      int choice = 0;
      while (choice < presences.length && batch.columns[presences[choice]].isNull(row)) {
        choice++;
      }
      out.add(vectors[choice].cell(row, view));
      String fault = ownFaults.get(choice).isEmpty() ? null : ownFaults.get(choice).get(row);
      if (fault != null) {
        faults.putIfAbsent(row, fault);
      }
    }
    return out.build();
  }
}
