package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.type.CellText;
import java.util.Arrays;

/** A field's name as JSON spells it most plainly, with its quotes and its colon. */
final class Label {
  private static final int SHORT = 2 * Long.BYTES;

  private final byte[] bytes;
  private final int length;
  private final long first;
  private final long firstMask;
  private final long second;
  private final long secondMask;

  Label(String name) {
    ByteBuilder text = new ByteBuilder();
    CellText.writeJsonString(Slice.of(name), text);
    text.write(':');
    length = text.length();
    bytes = Arrays.copyOf(text.array(), Math.max(SHORT, length));
    first = Words.longAt(bytes, 0);
    second = Words.longAt(bytes, Long.BYTES);
    firstMask = maskOf(first);
    secondMask = maskOf(second);
  }

  // A label has no zero byte.
  private static long maskOf(long word) {
    return ~((Words.allZeros(word) >>> 7) * 0xFF);
  }

  int length() {
    return length;
  }

  /** Two words must be readable at {@code at}. */
  boolean standsAt(byte[] text, int at) {
    long differences =
        ((Words.longAt(text, at) & firstMask) ^ first)
            | ((Words.longAt(text, at + Long.BYTES) & secondMask) ^ second);
    return differences == 0 && (length <= SHORT || isWholeAt(text, at));
  }

  private boolean isWholeAt(byte[] text, int at) {
    return Arrays.equals(text, at, Math.min(text.length, at + length), bytes, 0, length);
  }
}
