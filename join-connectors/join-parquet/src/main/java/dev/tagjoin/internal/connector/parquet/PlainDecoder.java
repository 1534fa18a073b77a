package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.parquet.format.SchemaElement;

/** Reads the plain encoding of all types but booleans. */
final class PlainDecoder implements ValueDecoder {
  private static final long LOW_HALF = 0xFFFF_FFFFL;

  private final int width;
  private final long mask;
  private final byte[] page;
  private final int end;
  private int next;

  PlainDecoder(SchemaElement leaf, Slice values) {
    width = PlainForm.width(leaf);
    mask = leaf.type == org.apache.parquet.format.Type.FLOAT ? LOW_HALF : -1;
    page = values.bytes;
    next = values.offset;
    end = values.end();
  }

  @Override
  public void read(Vector into, int count) {
    if (width == PlainForm.COUNTED) {
      readCounted((BytesVector) into, count);
      return;
    }
    checkState((long) count * width <= end - next, "a page has too few values");
    if (into instanceof BytesVector ranges) {
      readFixed(ranges, count);
    } else if (width == Long.BYTES) {
      ByteBuffer stored = ByteBuffer.wrap(page, next, end - next).order(ByteOrder.LITTLE_ENDIAN);
      stored.asLongBuffer().get(((LongVector) into).values, 0, count);
    } else {
      readInts(page, next, mask, ((LongVector) into).values, count);
    }
    next += count * width;
  }

  private static void readInts(byte[] page, int from, long mask, long[] values, int count) {
    for (int i = 0; i < count; i++) {
      values[i] = Words.intAt(page, from + Integer.BYTES * i) & mask;
    }
  }

  private void readFixed(BytesVector into, int count) {
    into.bytes = page;
    Arrays.fill(into.lengths, 0, count, width);
    for (int i = 0; i < count; i++) {
      into.starts[i] = next + i * width;
    }
  }

  private void readCounted(BytesVector into, int count) {
    byte[] bytes = page;
    int[] starts = into.starts;
    int[] lengths = into.lengths;
    int at = next;
    for (int i = 0; i < count; i++) {
      int length = Words.intAt(bytes, at);
      at += Integer.BYTES;
      checkState(length >= 0 && length <= end - at, "a value is longer than its page");
      starts[i] = at;
      lengths[i] = length;
      at += length;
    }
    into.bytes = bytes;
    next = at;
  }
}
