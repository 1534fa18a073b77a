package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/**
 * Takes, for each row, the first of some values whose input is present. The last value needs no
 * test. A value that fails is no fault in a row that does not take it.
 */
record FirstPresent(List<Expression> values, List<Carried> presences, Layout layout)
    implements Expression {
  @Override
  public Evaluator open(ToIntFunction<Carried> places) {
    List<Evaluator> choices = values.stream().map(value -> value.open(places)).toList();
    int[] present = presences.stream().mapToInt(places).toArray();
    Vector[] vectors = new Vector[choices.size()];
    List<Map<Integer, String>> ownFaults =
        Stream.<Map<Integer, String>>generate(HashMap::new).limit(choices.size()).toList();
    VectorBuilder out = new VectorBuilder(layout);
    Slice view = new Slice();
    return (batch, faults) -> {
      if (!batch.columns[present[0]].hasNull(batch.size)) {
        return choices.get(0).of(batch, faults);
      }
      for (int choice = 0; choice < vectors.length; choice++) {
        ownFaults.get(choice).clear();
        vectors[choice] = choices.get(choice).of(batch, ownFaults.get(choice));
      }
      out.clear();
      for (int row = 0; row < batch.size; row++) {
        int choice = 0;
        while (choice < present.length && batch.columns[present[choice]].isNull(row)) {
          choice++;
        }
        out.add(vectors[choice].cell(row, view));
        String fault = ownFaults.get(choice).isEmpty() ? null : ownFaults.get(choice).get(row);
        if (fault != null) {
          faults.putIfAbsent(row, fault);
        }
      }
      return out.build();
    };
  }
}
