package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.type.Utf8Text;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Vector;

/** The plain encoding of strings and other bytes that are stored as they are. */
final class BytesEncoder extends PlainEncoder {
  private static final int SHORT = 2 * Long.BYTES;

  /** Text from a delimited file may be in any character set. */
  private final boolean checksUtf8;

  private final Slice view = new Slice();

  /** The first eight bytes of the bounds, as numbers in the bytes' order. */
  private long leastHead = Long.MAX_VALUE;

  private long greatestHead = Long.MIN_VALUE;

  BytesEncoder(Field leaf, SchemaWriter.Leaf source) {
    super(leaf, source);
    checksUtf8 = source.type().kind() == Type.Kind.TEXT;
  }

  @Override
  void add(Vector vector, int count, ByteBuilder out) throws UnfitValue {
    BytesVector values = (BytesVector) vector;
    if (checksUtf8) {
      requireUtf8(values, count);
    }
    if (width == PlainForm.COUNTED) {
      addCounted(values, count, out);
    } else {
      addFixed(values, count, out);
    }
  }

  private void addCounted(BytesVector values, int count, ByteBuilder out) {
    byte[] from = values.bytes;
    int[] starts = values.starts;
    int[] lengths = values.lengths;
    byte[] to = out.reserve(Math.toIntExact(storedSize(lengths, count) + SHORT));
    int first = out.length();
    int at = first;
    for (int i = 0; i < count; i++) {
      int start = starts[i];
      int length = lengths[i];
      Words.putInt(to, at, length);
      at += Integer.BYTES;
      if (length <= SHORT && start <= from.length - SHORT) {
        Words.putLong(to, at, Words.longAt(from, start));
        Words.putLong(to, at + Long.BYTES, Words.longAt(from, start + Long.BYTES));
      } else {
        System.arraycopy(from, start, to, at, length);
      }
      at += length;
    }
    out.setLength(at);
    // The copies lie side by side and in the cache, unlike values gathered from a large table.
    for (int i = 0, start = first + Integer.BYTES;
        i < count;
        start += lengths[i++] + Integer.BYTES) {
      widenBounds(to, start, lengths[i]);
    }
  }

  private static long storedSize(int[] lengths, int count) {
    long size = (long) count * Integer.BYTES;
    for (int i = 0; i < count; i++) {
      size += lengths[i];
    }
    return size;
  }

  private void addFixed(BytesVector values, int count, ByteBuilder out) throws UnfitValue {
    for (int i = 0; i < count; i++) {
      if (values.lengths[i] != width) {
        throw outOfRange();
      }
      out.write(values.bytes, values.starts[i], width);
      widenBounds(values.bytes, values.starts[i], width);
    }
  }

  private void widenBounds(byte[] bytes, int start, int length) {
    long head = Long.reverseBytes(Words.head(bytes, start, length)) ^ Long.MIN_VALUE;
    if (head <= leastHead || head >= greatestHead) {
      leastHead = Math.min(leastHead, head);
      greatestHead = Math.max(greatestHead, head);
      // One byte more than a bound may have is enough to tell that it is too long.
      bounds.add(view.set(bytes, start, Math.min(length, ColumnChunk.MAX_BOUND + 1)));
    }
  }

  private void requireUtf8(BytesVector values, int count) throws UnfitValue {
    for (int i = 0; i < count; i++) {
      if (!Utf8Text.isValid(values.bytes, values.starts[i], values.starts[i] + values.lengths[i])) {
        throw new UnfitValue(
            column,
            Message.of(
                "Parquet's strings are UTF-8, unlike %q. Name the input's character set with %s.",
                view.set(values.bytes, values.starts[i], values.lengths[i]).text(),
                Setting.ENCODING));
      }
    }
  }
}
