package dev.tagjoin.internal.connector.text;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;

/**
 * Finds, without reading the file from its start, where a record surely starts before a cut.
 *
 * <p>A line break either ends a record or stands inside quotes. Both readings are followed from a
 * break shortly before the cut. The second mostly ends at once in a broken record, which a record
 * of several lines never is; or the two come to the same record, and then it does not matter which
 * was true. Failing that, an earlier break is tried, up to {@link #reach}.
 *
 * <p>Some text makes sense in both readings for long, as when each quoted field starts and ends
 * with a line break. A cut in it moves on to where the readings meet: the reader that comes from
 * before the cut finds the same place, and reads up to it. That reader need not look if it met only
 * single lines of a usual length within reach, for then the readings meet before the cut. Moved
 * cuts keep their order, since at a later break each earlier reading is one of that break's two.
 */
final class RecordStart {
  static final long NONE = Long.MAX_VALUE;

  private final Dialect dialect;
  private final long dataStart;
  private final long size;
  private final Lookahead text;

  RecordStart(TextFile file, Lookahead text) {
    dialect = file.dialect();
    dataStart = file.dataStart();
    size = file.size();
    this.text = text;
  }

  /** Returns how far before a cut the search may start. */
  static long reach(Dialect dialect) {
    return (long) dialect.recordLimit() + margin(dialect);
  }

  /** Two such records and their line breaks fit into the margin. */
  static int usualLength(Dialect dialect) {
    return dialect.recordLimit() / 64;
  }

  private static int margin(Dialect dialect) {
    return dialect.recordLimit() / 16 + 8;
  }

  /**
   * Returns where a reader can start for a cut: no record starts between the two, or else the cut
   * has moved there. It is {@link #NONE} if a cut at {@code until} would move to the same place.
   */
  long find(long cut, long until) throws IOException {
    for (long back : new long[] {margin(dialect) / 256 + 1, margin(dialect)}) {
      long found = search(cut - back, cut);
      if (found != NONE) {
        return found;
      }
    }
    // Escapes can hide the next line break for longer.
    long spare = dialect.hasEscape() ? Math.min(dialect.recordLimit(), NONE - until) : 0;
    return search(cut - reach(dialect), until + spare);
  }

  private long search(long from, long until) throws IOException {
    if (from <= dataStart) {
      return dataStart;
    }
    long lineBreak = breakFrom(from, Math.min(until, size));
    return lineBreak == NONE ? NONE : settle(lineBreak, until);
  }

  // The first line break in the range that is surely not escaped.
  private long breakFrom(long from, long to) throws IOException {
    long at = from;
    if (dialect.bareEscape() != Dialect.NO_ESCAPE) {
      // Whether these are escaped cannot be told, so pass them as if they were.
      while (at < to && text.at(at) == dialect.escape()) {
        at++;
      }
      at = afterEscaped(at);
    }
    while (at < to) {
      int value = text.at(at);
      if (dialect.endsLine(value)) {
        return at;
      }
      at = value == dialect.bareEscape() ? afterEscaped(at + 1) : at + 1;
    }
    return NONE;
  }

  private long afterEscaped(long at) throws IOException {
    return text.at(at) == '\r' && dialect.endsLine('\r') && text.at(at + 1) == '\n'
        ? at + 2
        : at + 1;
  }

  private long settle(long lineBreak, long until) throws IOException {
    long deadline = lineBreak + dialect.recordLimit();
    long quote = dialect.quoting() ? closingQuote(lineBreak + 1, deadline) : deadline;
    if (quote >= deadline) {
      return lineBreak;
    }
    RecordScanner inside =
        scanner(
            new SequenceInputStream(new ByteArrayInputStream(new byte[] {'"'}), text.from(quote)),
            quote - 1);
    if (!inside.next(Long.MAX_VALUE)
        || inside.flaw() != RecordScanner.Flaw.NONE
        || inside.endOffset() > deadline) {
      return lineBreak;
    }
    RecordScanner outside = scanner(text.from(lineBreak), lineBreak);
    long insideEnd = inside.endOffset();
    long outsideEnd = lineBreak;

    while (insideEnd != outsideEnd) {
      RecordScanner lagging = insideEnd < outsideEnd ? inside : outside;
      if (!lagging.next(until) || lagging.flaw() == RecordScanner.Flaw.TOO_LONG) {
        return NONE;
      }
      insideEnd = inside.endOffset();
      outsideEnd = outside.endOffset();
    }
    return insideEnd;
  }

  // The first quote that is neither doubled nor escaped, or the deadline.
  private long closingQuote(long from, long deadline) throws IOException {
    for (long at = from; ; ) {
      long quote = text.indexOf('"', at, deadline);
      if (quote >= deadline) {
        return deadline;
      }
      long escapes = quote;
      while (dialect.hasEscape() && escapes > at && text.at(escapes - 1) == dialect.escape()) {
        escapes--;
      }
      boolean escaped = (quote - escapes) % 2 == 1;
      if (!escaped && text.at(quote + 1) != '"') {
        return quote;
      }
      at = quote + (escaped ? 1 : 2);
    }
  }

  private RecordScanner scanner(InputStream in, long offset) {
    return new RecordScanner(in, offset, dialect, 1 << 13);
  }
}
