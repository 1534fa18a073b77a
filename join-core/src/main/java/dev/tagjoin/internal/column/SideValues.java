package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Vector;
import java.util.List;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * One side's compared column, at one row. The {@link #value} holds until the next row, and any
 * other slice until the next call.
 */
final class SideValues {
  private final List<ComparisonPlan.Source> sources;
  private final int[] places;
  private final int[] presences;
  private final ValueReader[] readers;
  // Only cells that differ need these readers, so each is made on its first use.
  private final @Nullable ValueReader[] ordinals;
  private final @Nullable ValueReader[] numbers;
  private final @Nullable ValueReader[] instants;
  private final Slice valueView = new Slice();
  private final Slice view = new Slice();
  private Vector vector = new BytesVector();
  private int source;
  private int row;

  SideValues(ComparisonPlan.Side side, ToIntFunction<Carried> placeOf) {
    sources = side.sources();
    places = sources.stream().map(ComparisonPlan.Source::value).mapToInt(placeOf).toArray();
    presences = sources.stream().map(ComparisonPlan.Source::presence).mapToInt(placeOf).toArray();
    readers =
        sources.stream().map(each -> new ValueReader(each.rule())).toArray(ValueReader[]::new);
    ordinals = new ValueReader[places.length];
    numbers = new ValueReader[places.length];
    instants = new ValueReader[places.length];
  }

  Vector first(Batch batch) {
    return batch.columns[places[0]];
  }

  SideValues at(Batch batch, int wanted) {
    row = wanted;
    source = 0;
    while (source < places.length - 1 && batch.columns[presences[source]].isNull(row)) {
      source++;
    }
    vector = batch.columns[places[source]];
    return this;
  }

  @Nullable Slice cell() {
    return vector.cell(row, view);
  }

  /** Returns the bytes that only equal values share. */
  @Nullable Slice value() {
    return readers[source].read(vector.cell(row, valueView));
  }

  /** Returns the value as it is read for the column's margin. */
  @Nullable Slice ordinal() {
    ValueReader reader = ordinals[source];
    if (reader == null) {
      reader = new ValueReader(requireNonNull(sources.get(source).ordinal()));
      ordinals[source] = reader;
    }
    return reader.read(cell());
  }

  /**
   * Reads the cell as an instant if {@code asTime} is set, and as a number if not, whatever it is
   * compared as.
   */
  @Nullable Slice measure(boolean asTime) {
    @Nullable ValueReader[] made = asTime ? instants : numbers;
    ValueReader reader = made[source];
    if (reader == null) {
      CommonType common = CommonType.in(asTime ? Form.INSTANT : Form.NUMBER, List.of());
      reader = new ValueReader(new ValueRule(sources.get(source).rule().operand(), common));
      made[source] = reader;
    }
    return reader.read(cell());
  }

  @Nullable String text() {
    return cell() == null ? null : CellText.of(sources.get(source).rule().operand().type(), view);
  }
}
