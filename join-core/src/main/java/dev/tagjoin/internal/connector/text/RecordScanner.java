package dev.tagjoin.internal.connector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds records and their fields in UTF-8 text, in place and eight bytes at a time. Blank lines are
 * passed over.
 *
 * <p>A quote that is not closed properly spoils only its record's first line, and scanning goes on
 * at the next. So one stray quote cannot swallow good rows, and {@link RecordStart} can rely on
 * every record of several lines being well formed.
 */
public final class RecordScanner {
  public static final int MAX_RECORD_BYTES = 16 << 20;

  private static final long LF = Words.repeat('\n');
  private static final long CR = Words.repeat('\r');
  private static final long QUOTE = Words.repeat('"');
  private static final int PADDING = 3 * Long.BYTES;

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
  private final byte delimiter;
  private final long delimiters;
  private final long quotes;
  private final int recordLimit;
  private final int usualLimit;
  private final byte[] commentStart;
  private final @Nullable DialectParser parser;
  private final ByteBuilder unescaped = new ByteBuilder();

  private byte[] buffer;
  private long bufferOffset;
  private int limit;
  private boolean drained;
  private boolean metUnusual;
  // Whether a line break that comes next ends the line before, and not an empty one.
  private boolean atBreak;

  private int start;
  private int end;
  private int fieldCount;
  // Where the first fields end. Later delimiters are only counted, which is much faster.
  private int[] ends = new int[0];
  // For each of those and the next, if it is quoted: whether it holds what needs the quotes.
  private boolean[] needsQuotes = new boolean[1];
  private boolean hasQuote;
  private boolean hasStrayQuote;
  private boolean comment;
  private boolean ascii;
  private Flaw flaw = Flaw.NONE;

  /** {@code in} stands at {@code offset} of its text. */
  public RecordScanner(InputStream in, long offset, Dialect dialect, int bufferSize) {
    this.in = in;
    this.bufferOffset = offset;
    atBreak = offset > 0;
    this.dialect = dialect;
    delimiter = dialect.delimiter();
    delimiters = Words.repeat(delimiter);
    quotes = dialect.isLines() ? LF : QUOTE;
    recordLimit = dialect.recordLimit();
    usualLimit = RecordStart.usualLength(dialect);
    commentStart = dialect.comment().getBytes(UTF_8);
    parser = dialect.isStandard() ? null : new DialectParser(dialect);
    buffer = new byte[bufferSize + PADDING];
  }

  /** Moves to the next record, if one starts before {@code endOffset}. */
  public boolean next(long endOffset) throws IOException {
    start = end;
    if (dialect.blankRows() && atBreak) {
      passBreak();
    }
    while (true) {
      while (start < limit && !dialect.blankRows() && dialect.endsLine(buffer[start])) {
        start++;
      }
      end = start;
      if (bufferOffset + start >= endOffset || (start == limit && drained)) {
        return false;
      }
      if (start < limit && scan()) {
        atBreak = true;
        return true;
      }
      refill();
    }
  }

  /** Points {@code view} at the text that has been read ahead. {@link #offset} is then its own. */
  Slice ahead(Slice view) throws IOException {
    start = end;
    if (limit - start < Math.min(buffer.length - PADDING, RecordBlock.MAX_BYTES) / 2 && !drained) {
      refill();
    }
    while (start < limit && Lines.isBreak(buffer[start])) {
      start++;
    }
    end = start;
    return view.set(buffer, start, Math.min(limit - start, RecordBlock.MAX_BYTES));
  }

  /** Moves to a line break in that text. */
  void pass(int lineBreak, boolean maySpanLines) {
    metUnusual |= maySpanLines;
    start = end = lineBreak;
  }

  private void passBreak() throws IOException {
    while (limit - start < 2 && !drained) {
      refill();
    }
    if (start < limit && dialect.endsLine(buffer[start])) {
      start += buffer[start] == '\r' && start + 1 < limit && buffer[start + 1] == '\n' ? 2 : 1;
    }
    atBreak = false;
  }

  /** Makes the first {@code count} fields of this and all later records available. */
  public void locateFields(int count) {
    if (count > ends.length) {
      ends = new int[count];
      needsQuotes = new boolean[count + 1];
      if (end > start) {
        scan();
      }
    }
  }

  // These return false if it takes more input to tell where the record ends.
  private boolean scan() {
    if (commentStart.length > 0) {
      comment = Lines.startsWith(buffer, start, limit, commentStart);
      if (comment) {
        int at = lineEnd(Dialect.NO_ESCAPE);
        metUnusual |= buffer[at - 1] == dialect.bareEscape();
        return endAt(at, Flaw.NONE);
      }
    }
    return parser == null ? scanPlain() : scanWith(parser);
  }

  private boolean scanPlain() {
    byte[] bytes = buffer;
    int[] fieldEnds = ends;
    int found = 0;
    long seen = 0;
    int at = start;
    long stops;
    for (; ; at += Long.BYTES) {
      long word = Words.longAt(bytes, at);
      stops = breaksIn(word) | Words.firstZero(word ^ quotes);
      long beforeStop = (stops & -stops) - 1;
      long cuts = Words.allZeros(word ^ delimiters) & beforeStop;
      seen |= word & beforeStop;
      for (; cuts != 0 && found < fieldEnds.length; cuts &= cuts - 1) {
        fieldEnds[found++] = at + firstFlagged(cuts);
      }
      found += Long.bitCount(cuts);
      if (stops != 0) {
        break;
      }
    }
    at += firstFlagged(stops);
    hasQuote = bytes[at] == '"';
    if (hasQuote) {
      return scanQuoted(at, found, seen);
    }
    fieldCount = found + 1;
    ascii = (seen & Words.HIGH_BITS) == 0;
    return endAt(at, Flaw.NONE);
  }

  // Goes on from the record's first quote. Each turn takes a field, or its rest after a quote.
  private boolean scanQuoted(int quote, int firstField, long seenBefore) {
    byte[] bytes = buffer;
    long seen = seenBefore;
    long breaks = 0;
    int field = firstField;
    boolean quoting = dialect.quoting();
    boolean atFieldStart = quote == start || bytes[quote - 1] == delimiter;
    hasStrayQuote = false;
    for (int at = quote; ; at++) {
      long stops;
      if (bytes[at] == '"' && atFieldStart && quoting) {
        long special = 0;
        for (at++; ; at++, special = 1) {
          for (stops = 0; stops == 0; at += firstFlagged(stops)) {
            long word = Words.longAt(bytes, at);
            stops = Words.firstZero(word ^ QUOTE);
            long inside = (stops & -stops) - 1;
            long inner = breaksIn(word) & inside;
            breaks |= inner;
            special |= inner | (Words.firstZero(word ^ delimiters) & inside);
            seen |= word & inside;
          }
          if (++at > limit || bytes[at] != '"') {
            break;
          }
        }
        if (at > limit || at - start > recordLimit) {
          return knowsEnough() && spoilFirstLine(Flaw.OPEN_QUOTE);
        }
        if (bytes[at] != delimiter && !Lines.isBreak(bytes[at])) {
          return spoilFirstLine(breaks != 0 ? Flaw.OPEN_QUOTE : Flaw.TEXT_AFTER_QUOTE);
        }
        if (field < needsQuotes.length) {
          needsQuotes[field] = special != 0;
        }
      } else {
        for (stops = 0; stops == 0; at += firstFlagged(stops)) {
          long word = Words.longAt(bytes, at);
          stops =
              breaksIn(word) | Words.firstZero(word ^ delimiters) | Words.firstZero(word ^ QUOTE);
          seen |= word & ((stops & -stops) - 1);
        }
      }
      atFieldStart = bytes[at] == delimiter;
      if (atFieldStart) {
        if (field < ends.length) {
          ends[field] = at;
        }
        field++;
      } else if (bytes[at] == '"') {
        hasStrayQuote = true;
      } else {
        fieldCount = field + 1;
        ascii = (seen & Words.HIGH_BITS) == 0;
        return endWellFormed(at, breaks != 0);
      }
    }
  }

  private boolean scanWith(DialectParser other) {
    boolean wellFormed = other.parse(buffer, start, limit, ends);
    hasQuote = true;
    hasStrayQuote = true;
    fieldCount = other.fieldCount();
    int at = other.position();
    if (wellFormed) {
      return endWellFormed(at, other.spansLines());
    }
    boolean open = at == limit || lineEnd(dialect.bareEscape()) < at;
    return (!other.isNearLimit() || knowsEnough())
        && spoilFirstLine(open ? Flaw.OPEN_QUOTE : Flaw.TEXT_AFTER_QUOTE);
  }

  private static long breaksIn(long word) {
    return Words.firstZero(word ^ LF) | Words.firstZero(word ^ CR);
  }

  // The index of the first flagged byte; 8 if there is none.
  private static int firstFlagged(long flags) {
    return Long.numberOfTrailingZeros(flags) >>> 3;
  }

  private boolean knowsEnough() {
    return drained || limit - start > recordLimit;
  }

  private int lineEnd(int escape) {
    int at = start;
    for (; !dialect.endsLine(buffer[at]); at++) {
      if (buffer[at] == escape && at + 1 < limit) {
        at += buffer[at + 1] == '\r' && at + 2 < limit && buffer[at + 2] == '\n' ? 2 : 1;
      }
    }
    return at;
  }

  private boolean spoilFirstLine(Flaw found) {
    metUnusual |= dialect.hasEscape();
    return endAt(lineEnd(dialect.bareEscape()), found);
  }

  private boolean endWellFormed(int at, boolean spansLines) {
    metUnusual |= spansLines;
    return at - start > recordLimit ? spoilFirstLine(Flaw.OPEN_QUOTE) : endAt(at, Flaw.NONE);
  }

  private boolean endAt(int at, Flaw found) {
    flaw = found;
    if (at - start > usualLimit) {
      metUnusual = true;
      flaw = at - start > recordLimit ? Flaw.TOO_LONG : found;
    }
    if (at == limit && !drained && flaw != Flaw.TOO_LONG) {
      return false;
    }
    end = at;
    return true;
  }

  private void refill() throws IOException {
    int kept = limit - start;
    boolean atFileStart = bufferOffset == 0 && limit == 0;
    byte[] old = buffer;
    int capacity = old.length - PADDING;
    if (kept > capacity / 2 && capacity <= recordLimit) {
      capacity = capacity * 4 >= recordLimit ? recordLimit + 1 : capacity * 2;
      buffer = new byte[capacity + PADDING];
    }
    System.arraycopy(old, start, buffer, 0, kept);
    bufferOffset += start;
    limit = kept + in.readNBytes(buffer, kept, capacity - kept);
    drained = limit < capacity;
    // These end every scan, outside and inside quotes, so the loops need no test for the limit.
    buffer[limit] = '\n';
    buffer[limit + 1] = '"';
    boolean marked = atFileStart && limit >= 3 && Words.head(buffer, 0, 3) == 0xBFBBEF;
    start = marked ? 3 : 0;
    end = start;
  }

  /** Returns the offset of the record in the text. */
  public long offset() {
    return bufferOffset + start;
  }

  public long endOffset() {
    return bufferOffset + end;
  }

  /** Returns the offset up to which the input has been read. */
  long readOffset() {
    return bufferOffset + limit;
  }

  /** Returns false only if every record so far was one line of a usual length. */
  boolean metUnusual() {
    return metUnusual;
  }

  public Flaw flaw() {
    return flaw;
  }

  /** Returns whether the record is a comment, which has no fields. */
  public boolean isComment() {
    return comment;
  }

  public int fieldCount() {
    return fieldCount;
  }

  /**
   * Returns false only if the fields stand in the text as their bare values, so that spans can be
   * copied.
   */
  public boolean hasQuote() {
    return hasQuote;
  }

  /** Returns true only if every byte is ASCII; false proves nothing. */
  boolean isSurelyAscii() {
    return ascii;
  }

  /** Returns whether the record is delimiters alone, as a spreadsheet saves an empty row. */
  public boolean isEmptyRow() {
    return parser == null ? !hasQuote && end - start == fieldCount - 1 : parser.isEmptyRow();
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

  /** Returns whether {@link #appendRun} serves this record. */
  public boolean isRfc4180() {
    return !hasQuote || !hasStrayQuote;
  }

  /**
   * Appends a run of fields, all located, without the quotes that their delimiter does not need.
   */
  public void appendRun(int first, int last, ByteBuilder out) {
    byte[] bytes = buffer;
    int from = first == 0 ? start : ends[first - 1] + 1;
    byte[] target = out.reserve(end - from + Long.BYTES);
    int length = out.length();
    for (int field = first; field <= last; field++) {
      int to = field == fieldCount - 1 ? end : ends[field];
      int strip = bytes[from] == '"' && !needsQuotes[field] && to - from > 2 ? 1 : 0;
      int count = to - from - 2 * strip;
      for (int done = 0; done < count; done += Long.BYTES) {
        Words.putLong(target, length + done, Words.longAt(bytes, from + strip + done));
      }
      length += count;
      target[length++] = delimiter;
      from = to + 1;
    }
    out.setLength(length - 1);
  }

  /** Points {@code view} at the value of a located field, until the next call. */
  public Slice field(int index, Slice view) {
    if (parser != null) {
      int from = index == 0 ? 0 : ends[index - 1] + 1;
      int to = index == fieldCount - 1 ? parser.values().length() : ends[index];
      return view.set(parser.values().array(), from, to - from);
    }
    span(index, index, view);
    return hasQuote && dialect.quoting() && buffer[view.offset] == '"'
        ? unquote(view, needsQuotes[index])
        : view;
  }

  /** Returns whether a located field that has no characters is spelled as the empty string. */
  public boolean spellsEmptyString(int index, Slice scratch) {
    return parser == null ? span(index, index, scratch).length > 0 : parser.isString(index, ends);
  }

  private Slice unquote(Slice view, boolean special) {
    int from = view.offset + 1;
    int to = view.end() - 1;
    if (!special || Words.indexOf(buffer, from, to, '"') == to) {
      return view.set(buffer, from, to - from);
    }
    unescaped.clear();
    for (int at = from; at < to; at += buffer[at] == '"' ? 2 : 1) {
      unescaped.write(buffer[at]);
    }
    return unescaped.viewIn(view);
  }
}
