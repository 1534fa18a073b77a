package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.PlacedReader;
import dev.tagjoin.internal.operator.match.TestedValues;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * Gives each row its {@link TestedValues} for a rule, or null if one of them is null.
 *
 * @param values an ordinal for each test
 * @param checked further values that are read only so that their faults make bad rows
 */
record RuleOrder(List<Expression> values, Expression places, List<Expression> checked)
    implements Expression {
  /** Gives as longs the places that a {@link PlacedReader} gives as bytes. */
  record Places(Carried read) implements Expression {
    @Override
    public Evaluator open(ToIntFunction<Carried> placeOf) {
      int column = placeOf.applyAsInt(read);
      LongVector places = new LongVector(Layout.WHOLE).reserve(Batch.MAX_ROWS);
      Slice view = new Slice();
      return (batch, faults) -> {
        for (int row = 0; row < batch.size; row++) {
          places.values[row] =
              PlacedReader.toLong(requireNonNull(batch.columns[column].cell(row, view)));
        }
        return places;
      };
    }
  }

  @Override
  public Evaluator open(ToIntFunction<Carried> placeOf) {
    List<Evaluator> tests = values.stream().map(value -> value.open(placeOf)).toList();
    List<Evaluator> checks = checked.stream().map(value -> value.open(placeOf)).toList();
    Evaluator numbers = places.open(placeOf);
    Vector[] ordinals = new Vector[tests.size()];
    Gather flattener = new Gather();
    VectorBuilder orders = new VectorBuilder(Layout.BYTES);
    Slice view = new Slice();
    return (batch, faults) -> {
      Arrays.setAll(ordinals, test -> tests.get(test).of(batch, faults));
      checks.forEach(check -> check.of(batch, faults));
      long[] own = ((LongVector) flattener.flat(numbers.of(batch, faults), batch.size)).values;
      orders.clear();
      for (int row = 0; row < batch.size; row++) {
        add(ordinals, row, own[row], view, orders);
      }
      return orders.build();
    };
  }

  private static void add(
      Vector[] ordinals, int row, long place, Slice view, VectorBuilder orders) {
    ByteBuilder order = orders.beginCell();
    for (int test = 0; test < ordinals.length; test++) {
      if (ordinals[test].cell(row, view) == null) {
        orders.addNull();
        return;
      }
      TestedValues.putValue(test, view, order);
    }
    TestedValues.putPlace(place, order);
    orders.endCell();
  }
}
