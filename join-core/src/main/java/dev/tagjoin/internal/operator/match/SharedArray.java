package dev.tagjoin.internal.operator.match;

import dev.tagjoin.internal.buildside.LongArray;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.result.JoinException;
import java.io.IOException;

/** An array that small keys share one after another, and that a large key gets anew. */
final class SharedArray {
  private static final int SHARED_LENGTH = 1 << 14;

  private final LongArray shared = LongArray.onHeap(SHARED_LENGTH);

  /** Returns at least so many longs, whose values are undefined. */
  LongArray take(long length, LongArray.Maker arrays) throws IOException {
    return length <= SHARED_LENGTH ? shared : arrays.make(lengthOf(length));
  }

  /** Refuses a length that no array can have. */
  static int lengthOf(long length) {
    if (length > Integer.MAX_VALUE) {
      throw new JoinException(
          "One key of a rule has too many rows to pair. Add a column to its " + Setting.ON + ".",
          null);
    }
    return (int) length;
  }
}
