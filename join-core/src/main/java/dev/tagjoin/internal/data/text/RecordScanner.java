package dev.tagjoin.internal.data.text;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.bytes.Words;
import java.io.IOException;
import java.io.InputStream;

/**
 * Finds records and their fields in UTF-8 text, in place. Blank lines are passed over.
 *
 * <p>A quote that is not closed properly spoils only its record's first line, and scanning goes on
 * at the next. So one stray quote cannot swallow good rows, and {@link RecordStart} can rely on
 * every record of several lines being well formed.
 */
public final class RecordScanner {
  public static final int MAX_RECORD_BYTES = 16 << 20;

  private static final long LF = Words.repeat('\n');
  private static final long CR = Words.repeat('\r');
  private static final int PADDING = 2 * Long.BYTES;

  /** What is wrong with a record's form. */
  public enum Flaw {
    NONE,
    OPEN_QUOTE,
    TEXT_AFTER_QUOTE,
    /** Scanning cannot go on. */
    TOO_LONG
  }

  private final InputStream in;
  private final Dialect dialect;
  private final long delimiters;
  private final long quotes;
  private final ByteBuilder unescaped = new ByteBuilder();

  private byte[] buffer;
  private long bufferOffset;
  private int limit;
  private boolean drained;

  private int start;
  private int end;
  private int fieldCount;
  // Where the first fields end. Later delimiters are only counted, which is much faster.
  private int[] ends = new int[0];
  private boolean hasQuote;
  private boolean ascii;
  private Flaw flaw = Flaw.NONE;

  /** {@code in} stands at {@code offset} of its text. */
  public RecordScanner(InputStream in, long offset, Dialect dialect, int bufferSize) {
    this.in = in;
    this.bufferOffset = offset;
    this.dialect = dialect;
    this.delimiters = Words.repeat(dialect.delimiter());
    this.quotes = dialect.equals(Dialect.LINES) ? LF : Words.repeat('"');
    this.buffer = new byte[bufferSize + PADDING];
  }

  /** Moves to the next record, if one starts before {@code endOffset}. */
  public boolean next(long endOffset) throws IOException {
    start = end;
    while (true) {
      while (start < limit && Lines.isBreak(buffer[start])) {
        start++;
      }
      end = start;
      if (bufferOffset + start >= endOffset || (start == limit && drained)) {
        return false;
      }
      if (start < limit && scan()) {
        return true;
      }
      refill();
    }
  }

  /** Makes the first {@code count} fields of this and all later records available. */
  public void locateFields(int count) {
    if (count > ends.length) {
      ends = new int[count];
      if (end > start) {
        scan();
      }
    }
  }

  // Returns false if it takes more input to tell where the record ends.
  private boolean scan() {
    byte[] bytes = buffer;
    int[] fieldEnds = ends;
    int found = 0;
    long seen = 0;
    int at = start;
    long stops;
    for (; ; at += Long.BYTES) {
      long word = Words.longAt(bytes, at);
      stops =
          Words.firstZero(word ^ LF) | Words.firstZero(word ^ CR) | Words.firstZero(word ^ quotes);
      long beforeStop = (stops & -stops) - 1;
      long cuts = Words.allZeros(word ^ delimiters) & beforeStop;
      seen |= word & beforeStop;
      for (; cuts != 0 && found < fieldEnds.length; cuts &= cuts - 1) {
        fieldEnds[found++] = at + (Long.numberOfTrailingZeros(cuts) >>> 3);
      }
      found += Long.bitCount(cuts);
      if (stops != 0) {
        break;
      }
    }
    at += Long.numberOfTrailingZeros(stops) >>> 3;
    hasQuote = bytes[at] == '"';
    if (hasQuote) {
      return scanQuoted();
    }
    fieldCount = found + 1;
    ascii = (seen & Words.HIGH_BITS) == 0;
    return endAt(at, Flaw.NONE);
  }

  private boolean scanQuoted() {
    byte[] bytes = buffer;
    byte delimiter = dialect.delimiter();
    ascii = false;
    fieldCount = 1;
    for (int at = start; ; at++, fieldCount++) {
      if (bytes[at] == '"' && dialect.quoting()) {
        do {
          at = Words.indexOf(bytes, at + 1, limit, '"') + 1;
        } while (at < limit && bytes[at] == '"');
        if (at > limit || at - start > MAX_RECORD_BYTES) {
          return (drained || limit - start > MAX_RECORD_BYTES) && spoilFirstLine(Flaw.OPEN_QUOTE);
        }
        if (bytes[at] != delimiter && !Lines.isBreak(bytes[at])) {
          return spoilFirstLine(lineEnd() < at ? Flaw.OPEN_QUOTE : Flaw.TEXT_AFTER_QUOTE);
        }
      }
      while (bytes[at] != delimiter && !Lines.isBreak(bytes[at])) {
        at++;
      }
      if (bytes[at] != delimiter) {
        return at - start > MAX_RECORD_BYTES
            ? spoilFirstLine(Flaw.OPEN_QUOTE)
            : endAt(at, Flaw.NONE);
      }
      if (fieldCount <= ends.length) {
        ends[fieldCount - 1] = at;
      }
    }
  }

  private int lineEnd() {
    int at = start;
    while (!Lines.isBreak(buffer[at])) {
      at++;
    }
    return at;
  }

  private boolean spoilFirstLine(Flaw found) {
    return endAt(lineEnd(), found);
  }

  private boolean endAt(int at, Flaw found) {
    boolean tooLong = at - start > MAX_RECORD_BYTES;
    if (at == limit && !drained && !tooLong) {
      return false;
    }
    end = at;
    flaw = tooLong ? Flaw.TOO_LONG : found;
    return true;
  }

  private void refill() throws IOException {
    int kept = limit - start;
    boolean atFileStart = bufferOffset == 0 && limit == 0;
    byte[] old = buffer;
    int capacity = old.length - PADDING;
    if (kept > capacity / 2 && capacity <= MAX_RECORD_BYTES) {
      capacity = capacity * 4 >= MAX_RECORD_BYTES ? MAX_RECORD_BYTES + 1 : capacity * 2;
      buffer = new byte[capacity + PADDING];
    }
    System.arraycopy(old, start, buffer, 0, kept);
    bufferOffset += start;
    limit = kept + in.readNBytes(buffer, kept, capacity - kept);
    drained = limit < capacity;
    // This break ends every scan, so the loops need no test for the limit.
    buffer[limit] = '\n';
    boolean marked = atFileStart && limit >= 3 && Words.head(buffer, 0, 3) == 0xBFBBEF;
    start = marked ? 3 : 0;
    end = start;
  }

  /** The offset of the record in the text. */
  public long offset() {
    return bufferOffset + start;
  }

  public long endOffset() {
    return bufferOffset + end;
  }

  /** The offset up to which the input has been read. */
  long readOffset() {
    return bufferOffset + limit;
  }

  public Flaw flaw() {
    return flaw;
  }

  public int fieldCount() {
    return fieldCount;
  }

  public boolean hasQuote() {
    return hasQuote;
  }

  /** True only if every byte is ASCII; false proves nothing. */
  boolean isSurelyAscii() {
    return ascii;
  }

  /** Whether the record is delimiters alone, as a spreadsheet saves an empty row. */
  public boolean isEmptyRow() {
    return !hasQuote && end - start == fieldCount - 1;
  }

  /** Points {@code view} at the record as it stands in the text. */
  public Slice record(Slice view) {
    return view.set(buffer, start, end - start);
  }

  /** Points {@code view} at a run of located fields, with their delimiters and quotes. */
  public Slice span(int first, int last, Slice view) {
    int from = first == 0 ? start : ends[first - 1] + 1;
    return view.set(buffer, from, (last == fieldCount - 1 ? end : ends[last]) - from);
  }

  /** Points {@code view} at the value of a located field, until the next call. */
  public Slice field(int index, Slice view) {
    span(index, index, view);
    return hasQuote && dialect.quoting() && view.length > 0 && buffer[view.offset] == '"'
        ? unquote(view)
        : view;
  }

  private Slice unquote(Slice view) {
    int from = view.offset + 1;
    int to = view.end() - 1;
    if (Words.indexOf(buffer, from, to, '"') == to) {
      return view.set(buffer, from, to - from);
    }
    unescaped.clear();
    for (int at = from; at < to; at += buffer[at] == '"' ? 2 : 1) {
      unescaped.write(buffer[at]);
    }
    return unescaped.viewIn(view);
  }
}
