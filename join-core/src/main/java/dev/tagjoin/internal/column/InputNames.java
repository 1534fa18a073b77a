package dev.tagjoin.internal.column;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Evaluates {@link Expression.Indicator}. */
final class InputNames implements Expression.Evaluator {
  private final List<String> names;
  private final int[] presences;
  // By the bits of the inputs.
  private final Map<Integer, Slice> known = new HashMap<>();
  private final VectorBuilder out = new VectorBuilder(Layout.BYTES);

  InputNames(List<String> names, int[] presences) {
    this.names = names;
    this.presences = presences;
  }

  @Override
  public Vector of(Batch batch, Map<Integer, String> faults) {
    out.clear();
    for (int row = 0; row < batch.size; row++) {
      int present = 0;
      for (int input = 0; input < presences.length; input++) {
        present |= batch.columns[presences[input]].isNull(row) ? 0 : 1 << input;
      }
      if (!known.containsKey(present)) {
        known.put(present, Slice.of(nameOf(present).getBytes(UTF_8)));
      }
      out.add(known.get(present));
    }
    return out.build();
  }

  private String nameOf(int present) {
    return names.size() == 2 && present == 0b11
        ? "both"
        : IntStream.range(0, names.size())
            .filter(input -> (present >> input & 1) != 0)
            .mapToObj(names::get)
            .collect(Collectors.joining("+"));
  }
}
