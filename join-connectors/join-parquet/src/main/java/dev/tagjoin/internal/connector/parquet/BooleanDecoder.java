package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;
import org.apache.parquet.format.Encoding;

/** Reads booleans, which are plain bits or else runs after their length. */
final class BooleanDecoder implements ValueDecoder {
  private final RunDecoder runs = new RunDecoder();
  private int[] bits = {};

  BooleanDecoder(Encoding encoding, Slice page) {
    if (encoding == Encoding.PLAIN) {
      runs.resetToBits(page.bytes, page.offset, page.end());
    } else {
      runs.reset(page.bytes, page.offset + Integer.BYTES, page.end(), 1);
    }
  }

  @Override
  public void read(Vector into, int count) {
    bits = bits.length < count ? new int[count] : bits;
    runs.read(bits, count);
    long[] values = ((LongVector) into).values;
    for (int i = 0; i < count; i++) {
      values[i] = bits[i] & 1;
    }
  }
}
