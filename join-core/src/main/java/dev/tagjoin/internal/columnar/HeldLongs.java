package dev.tagjoin.internal.columnar;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.util.List;

/** A column of values that each fit a long. */
final class HeldLongs extends HeldColumn {
  private final Layout layout;
  private final PackedLongs values = new PackedLongs();
  private PackedLongs nulls = new PackedLongs();
  private final Gather flattener = new Gather();
  private long[] scratch = {};

  HeldLongs(Layout layout) {
    this.layout = layout;
  }

  @Override
  void addAll(Vector vector, int count, int expected) {
    LongVector longs = (LongVector) flattener.flat(vector, count);
    if (!longs.mayHaveNulls) {
      values.addAll(longs.values, count, expected);
      nulls.addZeros(count, expected);
      return;
    }
    // The value of a null is undefined, and must not widen the others.
    scratch = Longs.ensureCapacity(scratch, count, 0);
    for (int row = 0; row < count; row++) {
      scratch[row] = longs.nulls[row] ? 0 : longs.values[row];
    }
    values.addAll(scratch, count, expected);
    for (int row = 0; row < count; row++) {
      scratch[row] = longs.nulls[row] ? 1 : 0;
    }
    nulls.addAll(scratch, count, expected);
  }

  @Override
  long memoryInRecords() {
    return values.memoryInRecords() + nulls.memoryInRecords();
  }

  @Override
  void leaveRecords() {
    values.leaveRecords();
    nulls.leaveRecords();
  }

  @Override
  void clear() {
    values.clear();
    nulls = new PackedLongs();
  }

  @Override
  List<RecordField> fields(long spareBytes) {
    return List.of(values, nulls);
  }

  boolean isNull(int id) {
    return nulls.get(id) != 0;
  }

  long get(int id) {
    return values.get(id);
  }

  @Override
  Reader reader() {
    LongVector out = new LongVector(layout);
    return (ids, count) -> {
      values.gather(ids, count, out.reserve(count).values);
      out.mayHaveNulls = nulls.width() > 0 || Vector.hasNegative(ids, count);
      if (out.mayHaveNulls) {
        nulls.gatherFlags(ids, count, out.nulls);
      }
      return out;
    };
  }

  @Override
  long memory() {
    return values.memory() + nulls.memory();
  }
}
