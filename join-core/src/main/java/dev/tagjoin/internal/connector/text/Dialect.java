package dev.tagjoin.internal.connector.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.option.TextDialect;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * How text falls into records and fields.
 *
 * @param quoting whether a field that starts with a quote is read by RFC 4180
 * @param escape an ASCII character, or {@link #NO_ESCAPE}
 * @param comment what starts a line that is no row; empty for none
 * @param trim whether spaces around a field are dropped
 * @param recordLimit the most bytes of a record
 * @param writer the system whose own rules for escapes and nulls hold, if any
 * @param blankRows whether an empty line is a record
 * @param spaced whether one space after a separator belongs to it
 */
public record Dialect(
    String separator,
    boolean quoting,
    int escape,
    String comment,
    boolean trim,
    int recordLimit,
    @Nullable TextDialect writer,
    boolean blankRows,
    boolean spaced)
    implements Serializable {
  /** Equals no byte, signed or unsigned. */
  public static final int NO_ESCAPE = 0x100;

  /** One field a line. */
  public static final Dialect LINES = new Dialect("\n", false);

  public Dialect(String separator, boolean quoting) {
    this(
        separator,
        quoting,
        NO_ESCAPE,
        "",
        false,
        RecordScanner.MAX_RECORD_BYTES,
        null,
        false,
        false);
  }

  /** Returns the user's options, and those of the writer that they leave open. */
  public static Dialect of(String separator, TextOptions options) {
    TextDialect writer = options.dialect();

    int usualEscape = writer == null || writer == TextDialect.HIVE ? NO_ESCAPE : '\\';
    return new Dialect(
        separator,
        options.quoting() && (writer == null || writer == TextDialect.SPARK),
        options.escape() == null ? usualEscape : options.escape(),
        options.settings().get(Setting.COMMENT, String.class, ""),
        options.has(Setting.TRIM_FIELDS),
        RecordScanner.MAX_RECORD_BYTES,
        writer,
        false,
        false);
  }

  public static String separatorOf(TextDialect writer) {
    return switch (writer) {
      case SPARK -> ",";
      case HIVE -> "\u0001";
      case MYSQL -> "\t";
    };
  }

  public Dialect withBlankRows() {
    return new Dialect(
        separator, quoting, escape, comment, trim, recordLimit, writer, true, spaced);
  }

  public Dialect withSpaces() {
    return new Dialect(
        separator, quoting, escape, comment, trim, recordLimit, writer, blankRows, true);
  }

  /** Returns the escape outside quotes. Spark has none there. */
  int bareEscape() {
    return writer == TextDialect.SPARK ? NO_ESCAPE : escape;
  }

  /** Returns whether a field of a backslash and an N is null. */
  public boolean marksNulls() {
    return writer == TextDialect.HIVE || writer == TextDialect.MYSQL;
  }

  /** MySQL writes a carriage return as any other character. */
  boolean endsLine(int value) {
    return value == '\n' || (value == '\r' && writer != TextDialect.MYSQL);
  }

  /** Returns the separator's first byte. */
  byte delimiter() {
    return separator.getBytes(UTF_8)[0];
  }

  public boolean isLines() {
    return separator.equals("\n");
  }

  public boolean hasEscape() {
    return escape != NO_ESCAPE;
  }

  /** Returns whether fields are found by RFC 4180 alone, with a separator of one byte. */
  boolean isStandard() {
    return separator.getBytes(UTF_8).length == 1
        && !hasEscape()
        && !trim
        && !spaced
        && writer == null;
  }

  /** Returns whether a {@link RecordBlock} can take its records. */
  public boolean allowsBlocks() {
    return isStandard()
        && comment.isEmpty()
        && !blankRows
        && RecordStart.usualLength(this) >= RecordBlock.MAX_BYTES;
  }

  /** Returns whether a line break can be data. */
  boolean spansLines() {
    return quoting || hasEscape();
  }

  /** Returns the separator as a message shows it. */
  public String shownDelimiter() {
    return separator.equals("\t") ? "tab" : Display.quoted(separator);
  }
}
