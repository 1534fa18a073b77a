package dev.tagjoin.source;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Strings;
import dev.tagjoin.internal.key.GivesTimes;
import dev.tagjoin.internal.key.Seconds;
import dev.tagjoin.key.KeyWriter;
import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Writes the key of a record. Use a lambda, a ready-made one, or a subclass of {@link
 * AbstractKeyExtractor}. Each task has its own copy. A null value makes a null key part.
 *
 * @param <T> the record
 */
@FunctionalInterface
public interface KeyExtractor<T> extends Serializable {
  /** Adds the record's key parts to {@code key}. An exception makes the record a bad row. */
  void extract(T record, KeyWriter key) throws Exception;

  /** Receives the job's configuration once in each task, before any record. */
  default void configure(Configuration conf) {}

  /** Returns an extractor of the same parts in descending order, for a secondary sort. */
  default KeyExtractor<T> descending() {
    return new CompositeExtractor<>(List.of(this), true);
  }

  /** Returns an extractor of an int. It matches a long of equal value. */
  static <T> KeyExtractor<T> ofInt(TaskFunction<? super T, @Nullable Integer> value) {
    return (record, key) -> putWhole(key, value.apply(record));
  }

  /** Returns an extractor of a long. */
  static <T> KeyExtractor<T> ofLong(TaskFunction<? super T, @Nullable Long> value) {
    return (record, key) -> putWhole(key, value.apply(record));
  }

  /** Returns an extractor of text. */
  static <T> KeyExtractor<T> ofText(TaskFunction<? super T, @Nullable String> value) {
    return (record, key) -> key.putText(value.apply(record));
  }

  /** Returns an extractor of bytes. */
  static <T> KeyExtractor<T> ofBytes(TaskFunction<? super T, byte @Nullable []> value) {
    return (record, key) -> key.putBytes(value.apply(record));
  }

  /** Returns an extractor of an exact decimal. */
  static <T> KeyExtractor<T> ofDecimal(TaskFunction<? super T, @Nullable BigDecimal> value) {
    return (record, key) -> key.putDecimal(value.apply(record));
  }

  /** Returns an extractor of a time, written as decimal seconds since 1970. */
  static <T> KeyExtractor<T> ofInstant(TaskFunction<? super T, @Nullable Instant> value) {
    return (KeyExtractor<T> & GivesTimes)
        (record, key) -> {
          Instant time = value.apply(record);
          key.putDecimal(time == null ? null : Seconds.since1970(time));
        };
  }

  /**
   * Returns an extractor of the text field at {@code index}, from 0, in a record's {@code
   * toString}. Quotes have no meaning, and an empty field is null.
   */
  static <T> KeyExtractor<T> ofField(char delimiter, int index) {
    checkArgument(index >= 0, "A field's index starts at 0.");
    return (record, key) -> {
      String line = record.toString();
      int start = 0;
      for (int field = 0; field < index; field++) {
        start = line.indexOf(delimiter, start) + 1;
        checkArgument(start > 0, "the line has no field at index %s", index);
      }
      int end = line.indexOf(delimiter, start);
      key.putText(Strings.emptyToNull(line.substring(start, end < 0 ? line.length() : end)));
    };
  }

  /** Returns an extractor of several parts, in this order. */
  @SafeVarargs
  static <T> KeyExtractor<T> composite(KeyExtractor<? super T>... parts) {
    return new CompositeExtractor<T>(List.of(parts), false);
  }

  private static void putWhole(KeyWriter key, @Nullable Number value) {
    if (value == null) {
      key.putNull();
    } else {
      key.putLong(value.longValue());
    }
  }
}
