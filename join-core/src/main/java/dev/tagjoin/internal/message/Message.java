package dev.tagjoin.internal.message;

import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Fills the template of a message. A placeholder says whose words it stands for, so that users'
 * text cannot steer a terminal or forge the mention of a {@link Setting}.
 *
 * <ul>
 *   <li>{@code %s} is for our own words, which stay as they are.
 *   <li>{@code %t} is for users' text or a path, with invisible characters spelled out.
 *   <li>{@code %q} is for users' text too, which is also clipped and put in quotes.
 *   <li>{@code %d} is for a whole number, in groups of three digits.
 *   <li>{@code %%} is a percent sign.
 * </ul>
 */
public final class Message {
  private Message() {}

  /** Returns the template with a value in the place of each placeholder. */
  public static String of(String template, @Nullable Object... values) {
    StringBuilder text = new StringBuilder();
    int used = 0;
    int from = 0;
    for (int at = template.indexOf('%'); at >= 0; at = template.indexOf('%', from)) {
      char kind = template.charAt(at + 1);
      text.append(template, from, at).append(kind == '%' ? "%" : show(kind, values[used++]));
      from = at + 2;
    }
    return text.append(template, from, template.length()).toString();
  }

  private static String show(char kind, @Nullable Object value) {
    String text =
        value instanceof Path path && kind != 's' ? Display.path(path) : String.valueOf(value);
    return switch (kind) {
      case 't' -> Display.plain(text);
      case 'q' -> Display.quoted(text);
      case 'd' -> Display.number(Long.parseLong(text));
      default -> text;
    };
  }
}
