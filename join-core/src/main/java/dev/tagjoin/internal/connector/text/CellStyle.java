package dev.tagjoin.internal.connector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.type.Type;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes values as RFC 4180 cells, quoted only where a reader needs it. */
public final class CellStyle implements Serializable {
  private static final long serialVersionUID = 1;
  private static final byte[] MARK = "\uFEFF".getBytes(UTF_8);
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("[-+]?(\\d[\\d.,]*|[.,]\\d+)([eE][-+]?\\d+)?%?");

  private static final long QUOTES = Words.repeat('"');
  private static final long LINE_FEEDS = Words.repeat('\n');
  private static final long RETURNS = Words.repeat('\r');

  private final byte[] separator;
  private final boolean spreadsheet;
  private final boolean spaced;
  private final boolean leavesNumbersBare;

  /**
   * With {@code spreadsheet}, cells are kept from becoming formulas, and files are marked as UTF-8.
   */
  public CellStyle(String separator, boolean spreadsheet) {
    this(separator, spreadsheet, false);
  }

  /** With {@code spaced}, a space follows each separator, as in a table that is stored so. */
  public CellStyle(String separator, boolean spreadsheet, boolean spaced) {
    this.spaced = spaced;
    this.separator = separator.getBytes(UTF_8);
    this.spreadsheet = spreadsheet;
    leavesNumbersBare = !spreadsheet && separator.length() == 1 && ",;|\t".contains(separator);
  }

  /** Returns whether no number, boolean or time can need quotes or a guard. */
  public boolean leavesNumbersBare() {
    return leavesNumbersBare;
  }

  /** Returns whether a field of this dialect that needs no quotes can be copied as it is. */
  public boolean spellsLike(Dialect dialect) {
    return !spreadsheet
        && !spaced
        && dialect.writer() == null
        && Arrays.equals(separator, dialect.separator().getBytes(UTF_8));
  }

  public void separate(ByteBuilder out) {
    out.write(separator[0]);
    if (separator.length > 1) {
      out.write(separator, 1, separator.length - 1);
    }
    if (spaced) {
      out.write(' ');
    }
  }

  /** Returns what starts a file with these column names; no names give no header line. */
  public byte[] header(List<String> names) {
    ByteBuilder out = new ByteBuilder();
    if (spreadsheet) {
      out.write(MARK);
    }
    if (!names.isEmpty()) {
      // If every name after the first starts with a space, a reader would drop that space from all
      // rows. Quoting the header prevents it.
      List<String> later = names.stream().skip(1).filter(name -> !name.isEmpty()).toList();
      if (!spaced && !later.isEmpty() && later.stream().allMatch(name -> name.startsWith(" "))) {
        writeQuoted(names, out);
      } else {
        writeAll(names, out);
      }
      out.write('\n');
    }
    return out.toByteArray();
  }

  private void writeQuoted(List<String> names, ByteBuilder out) {
    for (int index = 0; index < names.size(); index++) {
      if (index > 0) {
        separate(out);
      }
      int start = out.length();
      write(Slice.of(names.get(index)), out);
      if (start == out.length() || out.array()[start] != '"') {
        quote(start, out.length(), out);
      }
    }
  }

  public void writeAll(List<String> values, ByteBuilder out) {
    int start = out.length();
    for (int i = 0; i < values.size(); i++) {
      if (i > 0) {
        separate(out);
      }
      write(Slice.of(values.get(i)), out);
    }
    endRow(start, values.size(), 0, out);
  }

  /**
   * Returns the column that is written as {@code ""} in a row of nulls, so that no reader skips
   * that row as empty. It is -1 if every column would read those quotes as the empty string.
   */
  public static int guardOf(List<Type> columns) {
    int typed = Iterables.indexOf(columns, type -> !type.mayBeEmpty());
    return typed >= 0 ? typed : columns.indexOf(Type.TEXT);
  }

  /**
   * Quotes a cell of the row at {@code start} if the row would not be read back as it is. In a row
   * of nulls that is the {@linkplain #guardOf guard}.
   */
  public void endRow(int start, int width, int guard, ByteBuilder out) {
    byte[] bytes = out.array();
    int end = out.length();
    if (end - start == (width - 1) * separator.length) {
      if (guard >= 0) {
        quote(start + guard * separator.length, start + guard * separator.length, out);
      }
    } else if (width == 1
        ? bytes[start] != '"' && misleadsAlone(bytes, start, end)
        : bytes[start] == MARK[0] && Lines.startsWith(bytes, start, end, MARK)) {
      int cellEnd = start;
      while (cellEnd < end && !Lines.startsWith(bytes, cellEnd, end, separator)) {
        cellEnd++;
      }
      quote(start, cellEnd, out);
    }
  }

  // A file of one column does not show its separator, so any of the usual ones could be taken for
  // it.
  private static boolean misleadsAlone(byte[] bytes, int start, int end) {
    for (int at = start; at < end; at++) {
      if (bytes[at] == ',' || bytes[at] == ';' || bytes[at] == '\t' || bytes[at] == '|') {
        return true;
      }
    }
    int first = bytes[start] & 0xFF;
    boolean maybeSpace = first <= ' ' || (first >= 0xE1 && first <= 0xE3);
    return Lines.startsWith(bytes, start, end, MARK)
        || (maybeSpace && new String(bytes, start, end - start, UTF_8).isBlank());
  }

  private static void quote(int from, int to, ByteBuilder out) {
    byte[] bytes = out.reserve(2);
    System.arraycopy(bytes, to, bytes, to + 2, out.length() - to);
    System.arraycopy(bytes, from, bytes, from + 1, to - from);
    bytes[from] = '"';
    bytes[to + 1] = '"';
    out.setLength(out.length() + 2);
  }

  /** Writes a null as a bare empty field, and the empty string in quotes. */
  public void writeCell(@Nullable Slice cell, ByteBuilder out) {
    if (cell != null && cell.length == 0) {
      quote(out.length(), out.length(), out);
    } else if (cell != null) {
      write(cell, out);
    }
  }

  public void write(Slice value, ByteBuilder out) {
    if (!spreadsheet && copyPlain(value, out)) {
      return;
    }
    boolean quoted = needsQuotes(value);
    if (quoted) {
      out.write('"');
    }
    if (spreadsheet && isFormula(value)) {
      out.write('\'');
    }
    if (!quoted) {
      out.write(value);
      return;
    }
    for (int at = value.offset; at < value.end(); ) {
      int quote = Words.indexOf(value.bytes, at, value.end(), '"');
      out.write(value.bytes, at, quote - at);
      if (quote < value.end()) {
        out.write('"');
        out.write('"');
      }
      at = quote + 1;
    }
    out.write('"');
  }

  /**
   * Appends a usual value, in quotes if it has a separator or a line break. For an unusual one,
   * such as one that holds a quote, it appends nothing and returns false.
   */
  private boolean copyPlain(Slice value, ByteBuilder out) {
    byte[] from = value.bytes;
    if (value.end() + Long.BYTES > from.length) {
      return false;
    }
    byte[] to = out.reserve(value.length + 2 * Long.BYTES);
    int at = out.length();
    long first = Words.repeat(separator[0]);
    long special = 0;
    long last = 0;
    for (int done = 0; done < value.length; done += Long.BYTES) {
      long word = Words.longAt(from, value.offset + done);
      Words.putLong(to, at + done, word);
      special |= last;
      last = specialsIn(word, first);
    }
    if ((special | (last << (-value.length * Byte.SIZE))) == 0) {
      out.setLength(at + value.length);
      return true;
    }
    if (separator.length > 1 || Words.indexOf(from, value.offset, value.end(), '"') < value.end()) {
      return false;
    }
    to[at] = '"';
    Words.copy(from, value.offset, to, at + 1, value.length);
    to[at + 1 + value.length] = '"';
    out.setLength(at + value.length + 2);
    return true;
  }

  /** Flags a word's first quote, line break or start of a separator, and maybe bytes after it. */
  private static long specialsIn(long word, long separators) {
    return Words.firstZero(word ^ QUOTES)
        | Words.firstZero(word ^ LINE_FEEDS)
        | Words.firstZero(word ^ RETURNS)
        | Words.firstZero(word ^ separators);
  }

  private boolean needsQuotes(Slice value) {
    byte[] bytes = value.bytes;
    long first = Words.repeat(separator[0]);
    for (int at = value.offset, end = value.end(); at < end; ) {
      long found = specialsIn(Words.head(bytes, at, end - at), first);
      at += Long.numberOfTrailingZeros(found) >>> 3;
      if (found != 0 && at < end) {
        if (bytes[at] != separator[0]
            || separates(bytes, at, end)
            || bytes[at] == '"'
            || Lines.isBreak(bytes[at])) {
          return true;
        }
        at++;
      }
    }
    return false;
  }

  // The start of a long separator at a value's end could be completed by the real one.
  private boolean separates(byte[] bytes, int at, int end) {
    int length = Math.min(separator.length, end - at);
    return Arrays.equals(bytes, at, at + length, separator, 0, length);
  }

  private static boolean isFormula(Slice value) {
    if (value.length < 2 || Character.isLetterOrDigit(value.bytes[value.offset])) {
      return false;
    }
    String text = CharMatcher.anyOf(" \n").trimLeadingFrom(value.text());
    return !text.isEmpty()
        && "=+-@\t\r＝＋－＠".indexOf(text.charAt(0)) >= 0
        && !PLAIN_NUMBER.matcher(text).matches();
  }
}
