package dev.tagjoin.internal.connector.text;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.type.Utf8Text;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import java.util.Arrays;

/**
 * Many records at once, where they lie in the scanner's buffer. It takes only sound RFC 4180 rows
 * of one width. A stretch with any other record is left to {@link RecordScanner}.
 */
public final class RecordBlock {
  /** The most text of a block. */
  static final int MAX_BYTES = 1 << 17;

  private static final int SHORT = 2 * Long.BYTES;

  private final int width;
  private final byte delimiter;
  private final boolean quoting;
  private final boolean utf8;
  private final FieldFinder finder;
  private final ByteBuilder stripped = new ByteBuilder(0);
  private int[] strippedEnds = {};
  private byte[] raw = {};
  private long rawOffset;
  private int size;

  // The records without the quotes that they do not need, and where their fields end.
  private byte[] text = {};
  private int[] ends = {};
  private boolean isStripped;

  public RecordBlock(TextFile file, int width) {
    this.width = width;
    delimiter = file.dialect().delimiter();
    quoting = file.dialect().quoting();
    utf8 = file.isUtf8();
    finder = new FieldFinder(delimiter);
  }

  /**
   * Takes the first records of the text at an offset, up to another, and says whether it has any.
   */
  boolean read(Slice ahead, long offset, long endOffset) {
    int start = ahead.offset;
    raw = ahead.bytes;
    rawOffset = offset - start;
    if (!finder.find(raw, start, ahead.end(), Batch.MAX_ROWS * width)
        || (finder.hasQuotes && !quoting)) {
      return false;
    }
    size = Math.min(Batch.MAX_ROWS, finder.count / width);
    while (size > 0 && offset(size - 1) >= endOffset) {
      size--;
    }
    if (size == 0
        || !endInLineFeeds()
        || !haveNoOtherLineFeed()
        || !(finder.isAscii() || (utf8 && Utf8Text.isValid(raw, start, end())))) {
      return false;
    }
    text = raw;
    ends = finder.ends;
    // A value with inner quotes is appended to the text, which must then be a copy.
    isStripped = finder.hasNeedlessQuotes || finder.hasInnerQuotes;
    if (isStripped) {
      strip();
    }
    return true;
  }

  // A row of delimiters alone is no usual one either.
  private boolean endInLineFeeds() {
    byte[] bytes = raw;
    int[] found = finder.ends;
    int flaws = 0;
    for (int index = width, last = size * width; index <= last; index += width) {
      int end = found[index];
      int filled =
          end - found[index - width] - width - (finder.hasReturns ? isReturn(bytes, end - 1) : 0);
      flaws |= (bytes[end] ^ '\n') | (filled - 1) >> 31;
    }
    return flaws == 0;
  }

  private boolean haveNoOtherLineFeed() {
    byte[] bytes = raw;
    int[] found = finder.ends;
    int sum = 0;
    for (int index = size * width; index > 0; index--) {
      sum += bytes[found[index]];
    }
    return sum == size * ('\n' + (width - 1) * delimiter);
  }

  private static int isReturn(byte[] bytes, int at) {
    return at >= 0 && bytes[at] == '\r' ? 1 : 0;
  }

  private static int isQuote(byte value) {
    return (((value ^ '"') & 0xFF) - 1) >>> 31;
  }

  private void strip() {
    int count = size * width;
    strippedEnds = Ints.ensureCapacity(strippedEnds, count + 1, count / 8);
    stripped.clear();
    text = stripped.reserve(end() - startOf(0) + 2 * SHORT);
    ends = strippedEnds;
    ends[0] = -1;
    for (int index = 1; index <= count; index++) {
      ends[index] = copyField(finder.ends[index - 1] + 1, finder.ends[index], ends[index - 1] + 1);
    }
    stripped.setLength(ends[count] + 1);
  }

  /** Returns where the copy ends. */
  private int copyField(int start, int end, int at) {
    byte[] from = raw;
    byte[] to = text;
    int whole = end - start - (finder.hasReturns && end > start ? isReturn(from, end - 1) : 0);
    int strip = isQuote(from[start]) & ~finder.isSpecial(end);
    int length = whole - 2 * strip;
    int done = 0;
    do {
      Words.putLong(to, at + done, Words.longAt(from, start + strip + done));
      Words.putLong(
          to, at + done + Long.BYTES, Words.longAt(from, start + strip + done + Long.BYTES));
      done += SHORT;
    } while (done < length);
    to[at + length] = delimiter;
    return at + length;
  }

  public int size() {
    return size;
  }

  private int startOf(int row) {
    return finder.ends[row * width] + 1;
  }

  /** Returns where the last record's line feed stands. */
  int end() {
    return finder.ends[size * width];
  }

  /** Returns false only if each record is one line. */
  boolean maySpanLines() {
    return finder.hasSpecial;
  }

  /** Returns the offset of a record in the text. */
  public long offset(int row) {
    return rawOffset + startOf(row);
  }

  /** A copy of a record as it stands in the text. */
  public byte[] record(int row) {
    int end = startOf(row + 1) - 1;
    return Arrays.copyOfRange(raw, startOf(row), end - isReturn(raw, end - 1));
  }

  /** Gives each row a run of its fields, with their delimiters and the quotes that they need. */
  public void span(int first, int last, BytesVector into) {
    into.bytes = text;
    int[] starts = into.starts;
    int[] lengths = into.lengths;
    int[] found = ends;
    for (int row = 0, before = first, step = width, fields = last - first + 1;
        row < size;
        row++, before += step) {
      starts[row] = found[before] + 1;
      lengths[row] = found[before + fields] - found[before] - 1;
    }
    for (int row = 0; last == width - 1 && finder.hasReturns && !isStripped && row < size; row++) {
      lengths[row] -= isReturn(text, starts[row] + lengths[row] - 1);
    }
  }

  /** Gives each row a field as it stands in the text. */
  public void spellings(int field, BytesVector into) {
    into.bytes = raw;
    int[] found = finder.ends;
    for (int row = 0, before = field; row < size; row++, before += width) {
      int end = found[before + 1];
      into.starts[row] = found[before] + 1;
      into.lengths[row] =
          end - into.starts[row] - (field == width - 1 ? isReturn(raw, end - 1) : 0);
    }
  }

  /**
   * Gives each row the value of a field. With {@code bareIsNull}, an empty one without quotes is
   * null.
   */
  public void values(int field, boolean bareIsNull, BytesVector into) {
    span(field, field, into);
    int[] lengths = into.lengths;
    for (int row = 0; bareIsNull && row < size; row++) {
      lengths[row] |= (lengths[row] - 1) >> 31;
    }
    if (finder.hasInnerQuotes) {
      for (int row = 0; row < size; row++) {
        if (lengths[row] > 0 && text[into.starts[row]] == '"') {
          unquote(into, row);
        }
      }
    } else if (finder.hasQuotes) {
      trimQuotes(into.starts, lengths);
    }
  }

  // An empty field starts at its delimiter or line break, and so with no quote.
  private void trimQuotes(int[] starts, int[] lengths) {
    byte[] bytes = text;
    for (int row = 0; row < size; row++) {
      int quotes = isQuote(bytes[starts[row]]);
      starts[row] += quotes;
      lengths[row] -= 2 * quotes;
    }
  }

  // A value with quotes of its own is appended. The text stays as it is in a larger array.
  private void unquote(BytesVector into, int row) {
    int from = into.starts[row] + 1;
    int to = from + into.lengths[row] - 2;
    if (from < to && Words.indexOf(text, from, to, '"') < to) {
      int start = stripped.length();
      for (int at = from; at < to; at += text[at] == '"' ? 2 : 1) {
        stripped.write(text[at]);
      }
      into.bytes = stripped.array();
      from = start;
      to = stripped.length();
    }
    into.starts[row] = from;
    into.lengths[row] = to - from;
  }
}
