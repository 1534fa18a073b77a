package dev.tagjoin.internal.buildside;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.storage.Spills;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Frames in a scratch file, by their numbers. All are added before any is read. */
final class SpilledRows {
  /** Numbers a third lane beside the two of {@link RowStore#open}. */
  static final int SPARE_LANE = 2;

  private final Spills spills;
  private final long budget;
  private final RowSpool spool;
  private final RowSpool.Walk[] lanes = new RowSpool.Walk[SPARE_LANE + 1];
  private final ByteBuilder frame = new ByteBuilder();
  private final Slice view = new Slice();
  private @Nullable LongArray addresses;

  SpilledRows(Spills spills, long budget) {
    this.spills = spills;
    this.budget = budget;
    spool = new RowSpool(spills);
    Arrays.setAll(lanes, lane -> spool.walk());
  }

  void add(Slice key, Slice row) throws IOException {
    frame.clear();
    Frames.append(frame, key, row);
    spool.add(frame.viewIn(view));
  }

  /** Returns a frame, which holds until the next call for the same lane. */
  Slice frame(int number, int lane) throws IOException {
    if (addresses == null) {
      addresses = LongArray.within(budget, spills).make((int) spool.count());
      RowSpool.Walk walk = spool.walk();
      for (int next = 0; walk.next() != null; next++) {
        addresses.set(next, walk.address());
      }
    }
    return lanes[lane].at(addresses.get(number));
  }

  RowCursor walk() {
    return spool.walk();
  }

  void clear() throws IOException {
    spool.clear();
  }
}
