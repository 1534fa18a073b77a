package dev.tagjoin.internal.connector.scan;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.option.TextDialect;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the user said about a table's text. */
public record TextOptions(Settings settings) {

  /** Returns the columns that the join names, which tell which line is the header. */
  public List<String> keys() {
    return settings.list(Setting.ON, String.class);
  }

  /** Returns the separator, or null if it is to be found. */
  public @Nullable String delimiter() {
    return settings.get(Setting.DELIMITER, String.class);
  }

  public boolean header() {
    return !settings.has(Setting.NO_HEADER);
  }

  public boolean quoting() {
    return !settings.has(Setting.NO_QUOTE);
  }

  public List<String> nullTokens() {
    return settings.list(Setting.NULL, String.class);
  }

  public Charset encoding() {
    return settings.get(Setting.ENCODING, Charset.class, UTF_8);
  }

  /** Returns the lines above the table; null to find the header by the key columns. */
  public @Nullable Integer skipRows() {
    return settings.get(Setting.SKIP_ROWS, Integer.class);
  }

  public @Nullable String dateFormat() {
    return settings.get(Setting.DATE_FORMAT, String.class);
  }

  /** Returns how numbers and month names are spelled, or null for the plain spelling. */
  public @Nullable Locale locale() {
    String tag = settings.get(Setting.LOCALE, String.class);
    return tag == null ? null : Locale.forLanguageTag(tag);
  }

  public @Nullable TextDialect dialect() {
    return settings.get(Setting.DIALECT, TextDialect.class);
  }

  public @Nullable Character escape() {
    Character escape = settings.get(Setting.ESCAPE, Character.class);
    // A quote is Spark's way of asking for doubled quotes, which are always read.
    return escape == null || escape == '"' ? null : escape;
  }

  public boolean has(Setting flag) {
    return settings.has(flag);
  }

  public TextOptions withKeys(List<String> others) {
    return new TextOptions(settings.with(Setting.ON, others));
  }

  public TextOptions keepingEmptyRows() {
    return new TextOptions(settings.with(Setting.KEEP_EMPTY_ROWS, true));
  }
}
