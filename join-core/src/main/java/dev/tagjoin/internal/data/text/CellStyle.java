package dev.tagjoin.internal.data.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Writes values as RFC 4180 cells, quoted only where needed.
 *
 * @param spreadsheet whether to keep cells from becoming formulas, and to mark the file as UTF-8
 */
public record CellStyle(byte delimiter, boolean spreadsheet) implements Serializable {
  private static final Pattern PLAIN_NUMBER =
      Pattern.compile("[-+]?(\\d[\\d.,]*|[.,]\\d+)([eE][-+]?\\d+)?%?");

  /** What starts a file with these column names; no names give no header line. */
  public byte[] header(List<String> names) {
    ByteBuilder out = new ByteBuilder();
    if (spreadsheet) {
      out.write("\uFEFF".getBytes(UTF_8));
    }
    if (!names.isEmpty()) {
      writeAll(names, out);
      out.write('\n');
    }
    return out.toByteArray();
  }

  public void writeAll(List<String> values, ByteBuilder out) {
    int start = out.length();
    for (int i = 0; i < values.size(); i++) {
      if (i > 0) {
        out.write(delimiter);
      }
      write(Slice.of(values.get(i).getBytes(UTF_8)), out);
    }
    avoidBlankLine(start, out);
  }

  /** A lone empty value needs quotes, or readers take it for a blank line. */
  public static void avoidBlankLine(int lineStart, ByteBuilder out) {
    if (out.length() == lineStart) {
      out.write('"');
      out.write('"');
    }
  }

  public void write(Slice value, ByteBuilder out) {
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
    for (int at = value.offset; at < value.end(); at++) {
      if (value.bytes[at] == '"') {
        out.write('"');
      }
      out.write(value.bytes[at]);
    }
    out.write('"');
  }

  private boolean needsQuotes(Slice value) {
    byte[] bytes = value.bytes;
    for (int at = value.offset, end = value.end(); at < end; at++) {
      if (bytes[at] == delimiter || bytes[at] == '"' || Lines.isBreak(bytes[at])) {
        return true;
      }
    }
    return false;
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
