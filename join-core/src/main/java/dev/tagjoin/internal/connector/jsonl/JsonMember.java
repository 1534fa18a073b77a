package dev.tagjoin.internal.connector.jsonl;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.format.FormatLimits;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Digits;
import dev.tagjoin.internal.type.Floats;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Flattener;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Vector;

/** Spells one column's name and values. */
final class JsonMember {
  /** What {@link #copy} takes at once. Both arrays need so many bytes to spare. */
  static final int STEP = 3 * Long.BYTES;

  private static final long SPACES = Words.repeat(' ');

  private static final byte[] NULL = "null".getBytes(UTF_8);

  private final String name;
  private final Type type;

  /** Has the label, and after it the quote with which a string would start. */
  private final byte[] label;

  private final int labelLength;

  /** Has the label and a null. */
  private final byte[] absent;

  private final boolean isText;
  private final boolean isExact;
  private final int quotes;

  // JSON has its quotes and backslashes already, so these then repeat a control character.
  private final long escaped;
  private final long alsoEscaped;
  private final Flattener flattener = new Flattener();
  private final Slice view = new Slice();
  private Vector values = new BytesVector();

  JsonMember(Column column, char before) {
    name = column.name();
    type = column.type();
    ByteBuilder text = new ByteBuilder();
    if (!type.equals(TableFile.WHOLE_ROW)) {
      text.write(before);
      CellText.writeJsonString(Slice.of(name), text);
      text.write(':');
    }
    labelLength = text.length();
    label = Bytes.concat(text.toByteArray(), new byte[] {'"'}, new byte[STEP]);
    absent = Bytes.concat(text.toByteArray(), NULL, new byte[STEP]);
    isText = type.isText() || type.kind() == Type.Kind.JSON;
    isExact = type.isExactNumber() && type.layout() == Layout.WHOLE && type.scale() >= 0;
    quotes = type.kind() == Type.Kind.JSON ? 0 : 1;
    escaped = Words.repeat(quotes == 0 ? '\n' : '"');
    alsoEscaped = Words.repeat(quotes == 0 ? '\n' : '\\');
  }

  /** Returns the offset after the copy. */
  static int copy(byte[] from, int start, int length, byte[] to, int at) {
    for (int done = 0; ; done += STEP) {
      Words.putLong(to, at + done, Words.longAt(from, start + done));
      Words.putLong(to, at + done + Long.BYTES, Words.longAt(from, start + done + Long.BYTES));
      Words.putLong(
          to, at + done + 2 * Long.BYTES, Words.longAt(from, start + done + 2 * Long.BYTES));
      if (done + STEP >= length) {
        return at + length;
      }
    }
  }

  void use(Vector vector, int count) {
    values = flattener.of(vector, count);
  }

  /** Returns the bytes of those of these values that may be long. */
  long sizeOf(int from, int count) {
    long size = 0;
    if (values instanceof BytesVector ranges) {
      for (int row = from; row < from + count; row++) {
        size += ranges.lengths[row];
      }
    }
    return size;
  }

  /** Appends some rows' members, and notes where each ends from {@code ends[first]} on. */
  void spell(int from, int count, ByteBuilder out, int[] ends, int first) throws UnfitValue {
    for (int row = from; row < from + count; row++) {
      if (isText) {
        row = spellPlainTexts(row, from + count, out, ends, first - from);
        if (row == from + count) {
          return;
        }
      }
      if (values.isNull(row)) {
        out.setLength(
            copy(absent, 0, labelLength + NULL.length, out.reserve(absent.length), out.length()));
      } else {
        out.setLength(copy(label, 0, labelLength, out.reserve(labelLength + STEP), out.length()));
        if (!(values instanceof LongVector longs && putNumber(longs, row, out))) {
          spellAny(row, out);
        }
      }
      ends[first + row - from] = out.length();
    }
  }

  private void spellAny(int row, ByteBuilder out) throws UnfitValue {
    int start = out.length();
    CellText.writeJson(type, values.cell(row, view), out);
    if (values.layout() == Layout.BYTES) {
      FormatLimits.requireUtf8(name, view.set(out.array(), start, out.length() - start));
    }
  }

  /** Appends a usual number; for any other value it returns false. */
  private boolean putNumber(LongVector longs, int row, ByteBuilder out) {
    long value = longs.values[row];

    if (isExact) {
      Digits.write(value, type.scale(), out);
      return true;
    }
    if (longs.layout() != Layout.DOUBLE || !Double.isFinite(Double.longBitsToDouble(value))) {
      return false;
    }
    Floats.write(Double.longBitsToDouble(value), false, out);
    return true;
  }

  /**
   * Appends the members of rows for as long as their text is ASCII and needs no escape, and returns
   * the first other row. Each end is noted at {@code shift} plus its row.
   */
  private int spellPlainTexts(int from, int to, ByteBuilder out, int[] ends, int shift) {
    BytesVector texts = (BytesVector) values;
    byte[] source = texts.bytes;
    byte[] target = out.array();
    int[] starts = texts.starts;
    int[] lengths = texts.lengths;
    int at = out.length();
    int row = from;
    for (; row < to; row++) {
      int start = starts[row];
      int length = lengths[row];
      if (length <= 0
          || length > source.length - start - Long.BYTES
          || length > target.length - at - labelLength - STEP) {
        break;
      }
      int text = copy(label, 0, labelLength + quotes, target, at);
      long special = 0;
      long last = 0;
      for (int done = 0; done < length; done += Long.BYTES) {
        long word = Words.longAt(source, start + done);
        Words.putLong(target, text + done, word);
        special |= last;
        last =
            word
                | (word - SPACES)
                | Words.firstZero(word ^ escaped)
                | Words.firstZero(word ^ alsoEscaped);
      }
      if (((special | (last << (-length * Byte.SIZE))) & Words.HIGH_BITS) != 0) {
        break;
      }
      target[text + length] = '"';
      at = text + length + quotes;
      ends[shift + row] = at;
    }
    out.setLength(at);
    return row;
  }
}
