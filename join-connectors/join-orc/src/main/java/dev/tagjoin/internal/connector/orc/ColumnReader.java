package dev.tagjoin.internal.connector.orc;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;

/** Reads one column of a stripe, or one part of a nested column. */
interface ColumnReader {
  /** Returns the next values, which hold until the next call. */
  Vector read(int count) throws IOException;

  /** Adds the nulls to a column's values, whose streams hold nothing for a null. */
  final class WithNulls implements ColumnReader {
    private final ByteRuns present;
    private final ColumnReader values;
    private final Gather spread = new Gather();
    private int[] positions = {};

    WithNulls(ByteRuns present, ColumnReader values) {
      this.present = present;
      this.values = values;
    }

    @Override
    public Vector read(int count) throws IOException {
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
  }
}
