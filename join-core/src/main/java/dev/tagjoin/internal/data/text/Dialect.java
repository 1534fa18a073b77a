package dev.tagjoin.internal.data.text;

import dev.tagjoin.internal.base.wording.Display;
import java.io.Serializable;

/**
 * How text falls into fields.
 *
 * @param quoting whether a field that starts with a quote is read by RFC 4180
 */
public record Dialect(byte delimiter, boolean quoting) implements Serializable {
  /** One field a line. */
  public static final Dialect LINES = new Dialect((byte) '\n', false);

  /** The delimiter as a message shows it. */
  public String shownDelimiter() {
    return delimiter == '\t' ? "tab" : Display.quoted(String.valueOf((char) delimiter));
  }
}
