package dev.tagjoin.internal.type;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import java.time.LocalTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the type that all of a column's texts read back from unchanged. */
public final class TypeInference {
  private static final int MICROS = 6;

  private final boolean ofFolders;
  private final @Nullable LocalNumbers numbers;
  private final Map<Type, Conversion> candidates = new LinkedHashMap<>();
  private final ByteBuilder cell = new ByteBuilder();
  private final ByteBuilder spelled = new ByteBuilder();
  private final ByteBuilder plain = new ByteBuilder();
  private final Slice plainView = new Slice();
  private final Slice view = new Slice();
  private boolean started;

  private TypeInference(boolean ofFolders, @Nullable Locale locale) {
    numbers = locale == null ? null : LocalNumbers.of(locale);
    this.ofFolders = ofFolders;
  }

  /** Starts on a column of delimited text. */
  public static TypeInference ofText(Operand column) {
    return new TypeInference(false, column.locale());
  }

  /** Starts on the names of folders, where a timestamp may also have a space for its {@code T}. */
  public static TypeInference ofFolders() {
    return new TypeInference(true, null);
  }

  // The first that remains wins.
  private List<Type> candidatesFor(String first) {
    Type local = Type.time(Type.Kind.TIMESTAMP, MICROS, false);
    if (ofFolders) {
      return List.of(Type.INT, Type.LONG, Type.DATE, local);
    }
    int scale =
        first.contains(".")
            ? Math.min(Type.LONG_DIGITS, first.length() - 1 - first.indexOf('.'))
            : 0;
    return List.of(
        Type.LONG,
        Type.decimal(Type.LONG_DIGITS, scale),
        Type.decimal(Type.MAX_DIGITS, scale),
        Type.DOUBLE,
        Type.BOOLEAN,
        Type.DATE,
        local,
        Type.time(Type.Kind.TIMESTAMP, MICROS, true),
        TypeNames.anyTimestamp(false),
        TypeNames.anyTimestamp(true),
        Type.UUID);
  }

  /** Takes a value that is not null. */
  public void add(Slice value) {
    boolean isLocal = numbers != null && numbers.putPlain(value, plain);
    Slice text = isLocal ? plain.viewIn(plainView) : value;
    if (!started) {
      started = true;
      candidatesFor(text.text())
          .forEach(type -> candidates.put(type, Casts.of(Operand.of("", Type.TEXT), type)));
    }
    if (numbers != null && !(isLocal && losesNothing(value, text))) {
      candidates.keySet().removeIf(Type::isNumber);
    }
    if (!candidates.isEmpty()) {
      candidates.entrySet().removeIf(each -> !readsBack(text, each.getKey(), each.getValue()));
    }
  }

  /** Grouped digits without a fraction may be an id or a phone number, and so stay text. */
  private static boolean losesNothing(Slice local, Slice plain) {
    return local.sameBytes(plain.bytes, plain.offset, plain.length)
        || Words.indexOf(plain.bytes, plain.offset, plain.end(), '.') < plain.end();
  }

  /** Returns the types that remain, the best first, or null if there was no value. */
  public @Nullable List<Type> candidates() {
    return started ? List.copyOf(candidates.keySet()) : null;
  }

  private boolean readsBack(Slice text, Type type, Conversion cast) {
    cell.clear();
    if (!Casts.tryApply(cast, view.set(text), cell)) {
      return false;
    }
    if (ofFolders && type.kind() == Type.Kind.TIMESTAMP) {
      return text.text().matches("\\d{4}-\\d\\d-\\d\\d[ T]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?");
    }
    spelled.clear();
    CellText.write(type, cell.viewIn(view), spelled);
    return text.sameBytes(spelled.array(), 0, spelled.length());
  }

  /** {@link Type#TEXT} if there is no such type, or was no value. */
  public Type type() {
    return candidates.keySet().stream().findFirst().orElse(Type.TEXT);
  }

  /** Returns the type of some values if all are dates or times, and there is at least one. */
  public static Optional<Type> ofTimes(List<String> values, Operand column) {
    Times times = column.times();
    if (values.isEmpty()
        || values.stream()
            .anyMatch(
                value ->
                    times.parse(value) == null
                        || (column.dateFormat() == null && Numbers.parse(value) != null))) {
      return Optional.empty();
    }
    boolean hasClock =
        values.stream()
            .anyMatch(
                value ->
                    value.contains(":")
                        || !requireNonNull(times.parse(value))
                            .toLocalTime()
                            .equals(LocalTime.MIDNIGHT));
    return Optional.of(
        hasClock ? TypeNames.anyTimestamp(values.stream().anyMatch(times::isInstant)) : Type.DATE);
  }
}
