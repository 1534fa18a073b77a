package dev.tagjoin.internal.connector.orc;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.PrimitiveIterator;
import org.jspecify.annotations.Nullable;

/** Reads one column of a stripe, or one part of a nested column, with its nulls. */
final class ColumnReader {
  private final @Nullable ByteRuns present;
  private final ValueDecoder values;
  private final Gather spread = new Gather();
  private int[] positions = {};

  /** A column without nulls has no stream {@code present}. */
  ColumnReader(@Nullable ByteRuns present, ValueDecoder values) {
    this.present = present;
    this.values = values;
  }

  Vector read(int count) throws IOException {
    if (present == null) {
      return values.read(count);
    }
    positions = Ints.ensureCapacity(positions, count, 0);
    int found = 0;
    for (int row = 0; row < count; row++) {
      int bit = present.nextBit();
      positions[row] = bit == 0 ? Gather.ABSENT : found;
      found += bit;
    }
    Vector dense = values.read(found);
    return found == count ? dense : spread.of(dense, positions, count);
  }

  void seek(PrimitiveIterator.OfLong place) throws IOException {
    if (present != null) {
      present.seekBit(place);
    }
    values.seek(place);
  }
}
