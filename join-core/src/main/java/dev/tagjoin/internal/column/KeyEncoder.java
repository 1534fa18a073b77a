package dev.tagjoin.internal.column;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.plan.Reach;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Selection;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives batches their keys and their places on the axis, in one thread. */
public final class KeyEncoder {
  private final KeyForm form;
  private final List<Expression.Evaluator> values;
  private final @Nullable Reach reach;
  private final int[] required;
  private final Vector[] vectors;
  private final Gather[] flatteners;
  private final Map<Integer, String> faults = new TreeMap<>();
  private final Map<Integer, String> ownFaults = new HashMap<>();
  private final Selection sound = new Selection();
  private final KeyedBatch keyed = new KeyedBatch();
  private final CompositeKeys composite;
  private final VectorBuilder lows = new VectorBuilder(Layout.BYTES);
  private final VectorBuilder highs = new VectorBuilder(Layout.BYTES);
  private final BytesVector bareKeys = new BytesVector();
  private final BytesVector points = new BytesVector();
  private final ByteBuilder bound = new ByteBuilder();
  private final Slice view = new Slice();
  private final Slice boundView = new Slice();

  /** Takes a row that has no usable key. */
  public interface BadRows {
    void add(int row, String reason);
  }

  /** {@code others} are further values to work out, whose faults make bad rows too. */
  KeyEncoder(KeyForm form, List<Expression> others, ToIntFunction<Carried> places) {
    this.form = form;
    reach = form.reach() == null ? null : new Reach(form.reach());
    composite = new CompositeKeys(form.key());
    values =
        Stream.concat(form.values().stream(), others.stream())
            .map(value -> value.open(places))
            .toList();
    required =
        IntStream.range(0, others.size())
            .filter(index -> others.get(index) instanceof Expression.Required)
            .toArray();
    vectors = new Vector[values.size()];
    flatteners = Stream.generate(Gather::new).limit(vectors.length).toArray(Gather[]::new);
  }

  /** Returns the sound rows of a batch, with all its vectors. */
  public KeyedBatch encode(Batch batch, BadRows bad) {
    keyed.rows = batch;
    evaluate();
    if (!faults.isEmpty()) {
      faults.forEach(bad::add);
      int count = 0;
      for (int row = 0; row < batch.size; row++) {
        sound.rows[count] = row;
        count += faults.containsKey(row) ? 0 : 1;
      }
      keyed.rows = sound.of(batch, count);
      evaluate();
    }
    keyed.nullKeyCount = 0;
    int count = keyed.size();
    int width = form.key().size();
    for (int part = 0; !form.nullsMatch() && part < width; part++) {
      markNulls(vectors[part]);
    }
    for (int index : required) {
      markNulls(other(index));
    }
    keyed.keys =
        switch (form.style().kind()) {
          case WHOLE -> vectors[0];
          case BARE_TEXT -> withoutNulls((BytesVector) vectors[0], bareKeys);
          case NONE -> bareKeys.reserve(count);
          case ENCODED -> composite.of(vectors, count);
        };
    if (reach != null) {
      placeAround(vectors[width], reach);
    } else if (form.axisValues() == 1) {
      markNulls(vectors[width]);
      keyed.order = withoutNulls((BytesVector) vectors[width], points);
    } else if (form.axisValues() == 2) {
      placeIntervals(vectors[width], vectors[width + 1]);
    }
    return keyed;
  }

  /** Returns one of the further values, for the rows that were last encoded. */
  Vector other(int index) {
    return vectors[form.values().size() + index];
  }

  private void evaluate() {
    faults.clear();
    for (int index = 0; index < vectors.length; index++) {
      vectors[index] =
          flatteners[index].flat(values.get(index).of(keyed.rows, ownFaults), keyed.size());
      for (Map.Entry<Integer, String> fault : ownFaults.entrySet()) {
        faults.putIfAbsent(fault.getKey(), form.role(index) + fault.getValue());
      }
      ownFaults.clear();
    }
  }

  private void markNulls(Vector vector) {
    for (int row = vector.hasNull(keyed.size()) ? 0 : keyed.size(); row < keyed.size(); row++) {
      if (vector.isNull(row)) {
        markNull(row);
      }
    }
  }

  private void markNull(int row) {
    if (keyed.nullKeyCount == 0) {
      Arrays.fill(keyed.nullKeys, false);
    }
    keyed.nullKeyCount += keyed.nullKeys[row] ? 0 : 1;
    keyed.nullKeys[row] = true;
  }

  // The vector may be one that the result shows, so its nulls become empty in a copy.
  private BytesVector withoutNulls(BytesVector vector, BytesVector copy) {
    if (!vector.hasNull(keyed.size())) {
      return vector;
    }
    copy.reserve(keyed.size()).bytes = vector.bytes;
    for (int row = 0; row < keyed.size(); row++) {
      copy.starts[row] = vector.lengths[row] < 0 ? 0 : vector.starts[row];
      copy.lengths[row] = Math.max(0, vector.lengths[row]);
    }
    return copy;
  }

  private void placeAround(Vector middles, Reach around) {
    markNulls(middles);
    lows.clear();
    highs.clear();
    for (int row = 0; row < keyed.size(); row++) {
      if (middles.cell(row, view) != null) {
        around.putBounds(view, lows.beginCell(), highs.beginCell());
      }
      lows.endCell();
      highs.endCell();
    }
    keyed.order = (BytesVector) lows.build();
    keyed.end = (BytesVector) highs.build();
  }

  private void placeIntervals(Vector low, Vector high) {
    lows.clear();
    highs.clear();
    for (int row = 0; row < keyed.size(); row++) {
      boolean hasLow = form.bounds().putLow(low.cell(row, view), bound);
      lows.add(bound.viewIn(boundView));
      boolean hasHigh = form.bounds().putHigh(high.cell(row, view), bound);
      highs.add(bound.viewIn(boundView));
      if (!hasLow || !hasHigh) {
        markNull(row);
      }
    }
    keyed.order = (BytesVector) lows.build();
    keyed.end = (BytesVector) highs.build();
  }
}
