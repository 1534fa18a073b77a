package dev.tagjoin.internal.base.wording;

import com.google.common.collect.Lists;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the settings that were given, for a report. */
public final class Mentions {
  private final List<String> given = new ArrayList<>();

  public Mentions flag(Setting setting, boolean isSet) {
    if (isSet) {
      given.add(setting.toString());
    }
    return this;
  }

  /** Passes over a value that is null or empty. */
  public Mentions value(Setting setting, @Nullable Object value) {
    return unless("", setting, value);
  }

  /** Passes over the usual value too. */
  public Mentions unless(Object usual, Setting setting, @Nullable Object value) {
    String text = value == null || value.equals(usual) ? "" : text(value);
    if (!text.isEmpty()) {
      given.add(setting.to(text));
    }
    return this;
  }

  private static String text(Object value) {
    if (value instanceof List<?> parts) {
      return String.join(",", Lists.transform(parts, Mentions::text));
    }
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros().toPlainString();
    }
    return value instanceof Enum<?> choice ? Display.name(choice) : value.toString();
  }

  public List<String> list() {
    return List.copyOf(given);
  }
}
