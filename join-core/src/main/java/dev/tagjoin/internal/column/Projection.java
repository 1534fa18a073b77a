package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.RowType;
import java.io.Serializable;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/**
 * Which vectors a join's batches have, step by step. A vector is read with its input, and dropped
 * after the last step that needs it. All are asked for before any list is.
 */
final class Projection implements Serializable {
  private static final long serialVersionUID = 1;

  private final List<TableSchema> inputs;
  // The first input of each step, and then the number of inputs.
  private final List<Integer> firstInputs;
  private final Map<Carried, Integer> lastSteps = new LinkedHashMap<>();

  Projection(List<TableSchema> inputs, List<Integer> firstInputs) {
    this.inputs = inputs;
    this.firstInputs = firstInputs;
  }

  int lastStep() {
    return firstInputs.size() - 2;
  }

  /** Asks for a vector up to a step, whose result and unmatched rows then have it. */
  <T extends Carried> T carry(T vector, int step) {
    lastSteps.merge(vector, step, Math::max);
    return vector;
  }

  /** The vectors of some inputs that last up to a step. */
  record Part(Projection projection, int fromInput, int toInput, int step) implements Serializable {
    /** Lists the vectors input by input. */
    List<Carried> vectors() {
      return projection.select(fromInput, toInput, step);
    }

    RowType rowType() {
      return RowType.of(vectors().stream().map(projection::layout).toList());
    }

    /** Returns a part of the same input that has the values of these columns alone. */
    Part withOnly(List<Integer> columns) {
      Projection own = new Projection(projection.inputs, projection.firstInputs);
      columns.forEach(column -> own.carry(new Carried.Value(fromInput, column), step));
      return new Part(own, fromInput, toInput, step);
    }

    /** Returns a part of the same input that has no vectors. */
    Part emptied() {
      return new Part(projection, fromInput, fromInput, step);
    }
  }

  Part ofInput(int input) {
    return new Part(this, input, input + 1, 0);
  }

  /** Returns the left side of a later step. */
  Part before(int step) {
    return new Part(this, 0, firstInputs.get(step), step);
  }

  /** Returns the result of a step. */
  Part after(int step) {
    return new Part(this, 0, firstInputs.get(step + 1), step);
  }

  private List<Carried> select(int fromInput, int toInput, int step) {
    return lastSteps.entrySet().stream()
        .filter(entry -> entry.getValue() >= step)
        .map(Map.Entry::getKey)
        .filter(vector -> vector.input() >= fromInput && vector.input() < toInput)
        .filter(vector -> !(vector instanceof Carried.Linked linked) || linked.step() == step)
        .sorted(Comparator.comparingInt(Carried::input))
        .toList();
  }

  private Layout layout(Carried vector) {
    if (vector instanceof Carried.Value value) {
      return inputs.get(value.input()).type(value.column()).layout();
    } else if (vector instanceof Carried.Computed computed) {
      return computed.layout();
    } else if (vector instanceof Carried.Linked linked) {
      return linked.layout();
    }
    return vector instanceof Carried.Run ? Layout.BYTES : Layout.WHOLE;
  }

  /** Returns the place of each vector in a batch that has these. */
  static ToIntFunction<Carried> placesIn(List<Carried> vectors) {
    Map<Carried, Integer> places = new HashMap<>();
    vectors.forEach(vector -> places.put(vector, places.size()));
    return vector ->
        vector instanceof Carried.Appended appended
            ? vectors.size() + appended.index()
            : requireNonNull(places.get(vector));
  }
}
