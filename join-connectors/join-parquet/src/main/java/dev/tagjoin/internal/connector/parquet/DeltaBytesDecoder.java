package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Vector;
import org.apache.parquet.format.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@code DELTA_LENGTH_BYTE_ARRAY}, which is all lengths and then all bytes, and {@code
 * DELTA_BYTE_ARRAY}, which first says how many bytes each value shares with the one before.
 */
final class DeltaBytesDecoder implements ValueDecoder {
  private final @Nullable DeltaDecoder prefixes;
  private final DeltaDecoder lengths;
  private final int width;
  private final byte[] page;
  private final int end;
  private final ByteBuilder joined = new ByteBuilder(0);
  private long[] numbers = {};
  private int next;
  private int lastStart;

  DeltaBytesDecoder(Encoding encoding, Slice values, int width) {
    this.width = width;
    page = values.bytes;
    next = values.offset;
    end = values.end();
    prefixes = encoding == Encoding.DELTA_BYTE_ARRAY ? takeNumbers() : null;
    lengths = takeNumbers();
  }

  private DeltaDecoder takeNumbers() {
    Slice rest = new Slice().set(page, next, end - next);
    next = new DeltaDecoder(rest, Integer.BYTES).skipAll();
    return new DeltaDecoder(rest, Integer.BYTES);
  }

  @Override
  public void read(Vector vector, int count) {
    BytesVector into = (BytesVector) vector;
    numbers = numbers.length < count ? new long[count] : numbers;
    lengths.read(numbers, count);
    for (int i = 0; i < count; i++) {
      int length = (int) numbers[i];
      checkState(length >= 0 && length <= end - next, "a value is longer than its page");
      into.starts[i] = next;
      into.lengths[i] = length;
      next += length;
    }
    into.bytes = page;
    if (prefixes != null) {
      prefixes.read(numbers, count);
      prepend(into, count);
    }
    for (int i = 0; width != PlainForm.COUNTED && i < count; i++) {
      checkState(into.lengths[i] == width, "a value has the wrong length");
    }
  }

  private void prepend(BytesVector suffixes, int count) {
    int lastLength = joined.length() - lastStart;
    System.arraycopy(joined.array(), lastStart, joined.array(), 0, lastLength);
    joined.setLength(lastLength);
    lastStart = 0;
    for (int i = 0; i < count; i++) {
      int shared = (int) numbers[i];
      int start = joined.length();
      checkState(shared >= 0 && shared <= start - lastStart, "a value has the wrong length");
      joined.write(joined.array(), lastStart, shared);
      joined.write(page, suffixes.starts[i], suffixes.lengths[i]);
      suffixes.starts[i] = start;
      suffixes.lengths[i] += shared;
      lastStart = start;
    }
    suffixes.bytes = joined.array();
  }
}
