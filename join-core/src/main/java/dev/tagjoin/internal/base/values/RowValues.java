package dev.tagjoin.internal.base.values;

import com.google.common.base.Strings;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.AbstractList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The values of a table's row, which never change. As a list it has their text, and an empty one
 * for null.
 */
public abstract class RowValues extends AbstractList<String> implements Serializable {
  private static final long serialVersionUID = 1;

  public static RowValues of(List<String> texts) {
    return texts instanceof RowValues known ? known : new Texts(List.copyOf(texts));
  }

  /** Null for a null. */
  public abstract @Nullable String text(int column);

  /** The value as the class of its column's type. */
  public abstract @Nullable Object object(int column);

  /** The time in UTC that a column's text spells. */
  public abstract LocalDateTime time(int column, String text);

  @Override
  public final String get(int column) {
    return Strings.nullToEmpty(text(column));
  }

  private static final class Texts extends RowValues {
    private static final long serialVersionUID = 1;
    private final List<String> texts;

    Texts(List<String> texts) {
      this.texts = texts;
    }

    @Override
    public @Nullable String text(int column) {
      return Strings.emptyToNull(texts.get(column));
    }

    @Override
    public @Nullable Object object(int column) {
      return text(column);
    }

    @Override
    public LocalDateTime time(int column, String text) {
      if (text.indexOf(':') < 0) {
        return LocalDate.parse(text).atStartOfDay();
      }
      TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parse(text.replace(' ', 'T'));
      return time.isSupported(ChronoField.INSTANT_SECONDS)
          ? LocalDateTime.ofInstant(Instant.from(time), ZoneOffset.UTC)
          : LocalDateTime.from(time);
    }

    @Override
    public int size() {
      return texts.size();
    }
  }
}
