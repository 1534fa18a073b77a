package dev.tagjoin.internal.message;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values that a user has given to some settings. A flag has {@code true}, and a setting that
 * may repeat has several.
 */
public record Settings(ImmutableListMultimap<Setting, Object> values) {
  public static final Settings NONE = new Settings(ImmutableListMultimap.of());

  public boolean has(Setting setting) {
    return values.containsKey(setting);
  }

  /** Null if it was not given. */
  public <V> @Nullable V get(Setting setting, Class<V> type) {
    return type.cast(Iterables.getLast(values.get(setting), null));
  }

  public <V> V get(Setting setting, Class<V> type, V usual) {
    return requireNonNullElse(get(setting, type), usual);
  }

  /** The values of a setting that may repeat, or the items of one that takes a list. */
  public <V> List<V> list(Setting setting, Class<V> type) {
    return values.get(setting).stream()
        .flatMap(
            value ->
                value instanceof List<?> items && !type.isInstance(value)
                    ? items.stream()
                    : Stream.of(value))
        .map(type::cast)
        .toList();
  }

  /** The values of a setting that takes one for each of some names. */
  public <V> Map<String, V> map(Setting setting, Class<V> type) {
    Map<String, V> byName = new LinkedHashMap<>();
    for (Object value : values.get(setting)) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
      byName.put((String) entry.getKey(), type.cast(entry.getValue()));
    }
    return byName;
  }

  /** With this value in the place of the setting's. Null leaves it out. */
  public Settings with(Setting setting, @Nullable Object value) {
    return withAll(setting, Stream.ofNullable(value).toList());
  }

  public Settings withAll(Setting setting, List<?> all) {
    return new Settings(
        ImmutableListMultimap.<Setting, Object>builder()
            .putAll(Multimaps.filterKeys(values, key -> key != setting))
            .putAll(setting, all)
            .build());
  }

  /** Returns the values of the settings that pass the test. */
  public Settings only(Predicate<Setting> test) {
    return new Settings(ImmutableListMultimap.copyOf(Multimaps.filterKeys(values, test::test)));
  }

  /** Returns these values followed by the others. */
  public Settings and(Settings others) {
    return new Settings(
        ImmutableListMultimap.<Setting, Object>builder()
            .putAll(values)
            .putAll(others.values)
            .build());
  }

  /** With a flag, if it is set. */
  public Settings withFlag(Setting setting, boolean isSet) {
    return with(setting, isSet ? true : null);
  }

  /** Mentions of those that a report lists. */
  public List<String> mentions() {
    return values.entries().stream()
        .filter(entry -> entry.getKey().isReported() && !text(entry.getValue()).isEmpty())
        .sorted(Map.Entry.comparingByKey())
        .map(
            entry ->
                entry.getValue() instanceof Boolean
                    ? entry.getKey().toString()
                    : entry.getKey().to(text(entry.getValue())))
        .toList();
  }

  private static String text(Object value) {
    if (value instanceof List<?> parts) {
      return String.join(",", Lists.transform(parts, Settings::text));
    }
    if (value instanceof BigDecimal number) {
      return number.stripTrailingZeros().toPlainString();
    }
    return value instanceof Enum<?> choice ? Display.name(choice) : value.toString();
  }
}
