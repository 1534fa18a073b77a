package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.VectorCast;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes the vectors of a {@link ScanColumn} of a table's stored batches, in one thread. */
final class ColumnMaker {
  private final String name;
  private final int place;
  private final @Nullable VectorCast cast;
  private final @Nullable Vector constant;
  private final List<ColumnMaker> arguments = new ArrayList<>();
  private final List<VectorCast> conversions = new ArrayList<>();
  private final VectorBuilder merged;
  private final Slice view = new Slice();
  private final Map<Integer, String> faults = new TreeMap<>();

  /** {@code stored} lists the stored columns that the batches have, ascending. */
  ColumnMaker(ScanColumn column, List<Integer> stored) {
    name = column.operand().name();
    place = Collections.binarySearch(stored, column.stored());
    cast =
        column.path() == null && !column.isCast()
            ? null
            : new VectorCast(column.conversion(), column.operand().type());
    Formula formula = column.formula();
    Type type = column.raw().type();
    merged = new VectorBuilder(type.layout());
    constant =
        formula != null && formula.arguments().isEmpty()
            ? DictionaryVector.constant(type.layout(), Slice.of(formula.written().text()))
            : null;
    for (int index = 0; formula != null && index < formula.arguments().size(); index++) {
      arguments.add(new ColumnMaker(formula.arguments().get(index), stored));
      conversions.add(new VectorCast(formula.conversionOf(index, type), type));
    }
  }

  /** Returns the column's vector, until the next call. A value that fails is null in it. */
  Vector make(Batch batch) {
    faults.clear();
    Vector raw =
        constant != null
            ? constant
            : arguments.isEmpty()
                ? batch.columns[place]
                : arguments.size() == 1 ? converted(0, batch) : firstValues(batch);
    if (arguments.size() == 1) {
      faults.putAll(arguments.get(0).faults);
    }
    if (cast == null) {
      return raw;
    }
    Vector typed = cast.apply(raw, batch.size);
    note(cast.failures());
    return typed;
  }

  private Vector converted(int index, Batch batch) {
    ColumnMaker argument = arguments.get(index);
    Vector values = conversions.get(index).apply(argument.make(batch), batch.size);
    argument.note(conversions.get(index).failures());
    return values;
  }

  /** Takes each row's first value. A fault counts only where no earlier argument has a value. */
  private Vector firstValues(Batch batch) {
    Vector[] all = new Vector[arguments.size()];
    Arrays.setAll(all, index -> converted(index, batch));
    merged.clear();
    for (int row = 0; row < batch.size; row++) {
      Slice cell = null;
      for (int index = 0; cell == null && index < all.length; index++) {
        Map<Integer, String> own = arguments.get(index).faults;
        if (!own.isEmpty() && own.containsKey(row)) {
          faults.put(row, own.get(row));
          break;
        }
        cell = all[index].cell(row, view);
      }
      merged.add(cell);
    }
    return merged.build();
  }

  private void note(Map<Integer, String> failures) {
    if (!failures.isEmpty()) {
      failures.forEach(
          (row, reason) -> faults.putIfAbsent(row, "in " + Display.quoted(name) + ", " + reason));
    }
  }

  /** Returns why rows of the last batch have no value, in words that name the column at fault. */
  Map<Integer, String> faults() {
    return faults;
  }
}
