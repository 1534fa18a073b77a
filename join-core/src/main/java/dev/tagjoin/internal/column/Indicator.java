package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives the names of the inputs that a row has, or {@code both}. */
record Indicator(List<String> names, List<Carried> presences) implements Expression {
  @Override
  public Evaluator open(ToIntFunction<Carried> places) {
    int[] columns = presences.stream().mapToInt(places).toArray();
    Map<Integer, Slice> byInputs = new HashMap<>();
    Function<Integer, Slice> spell = present -> Slice.of(nameOf(present));
    VectorBuilder out = new VectorBuilder(Layout.BYTES);
    return (batch, faults) -> {
      out.clear();
      for (int row = 0; row < batch.size; row++) {
        int present = 0;
        for (int input = 0; input < columns.length; input++) {
          present |= batch.columns[columns[input]].isNull(row) ? 0 : 1 << input;
        }
        out.add(byInputs.computeIfAbsent(present, spell));
      }
      return out.build();
    };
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
