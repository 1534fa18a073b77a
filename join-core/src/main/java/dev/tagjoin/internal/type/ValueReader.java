package dev.tagjoin.internal.type;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Applies a {@link ValueRule}, in one thread. Plain ASCII, whole numbers, decimals and ISO times
 * allocate nothing.
 */
public final class ValueReader {
  private static final int UUID_BYTES = 16;

  private final Operand operand;
  private final Type type;
  private final Form form;
  private final boolean isStoredOrdinal;
  private final boolean isRaw;
  private final boolean needsSpelling;
  private final boolean emptyIsNull;
  private final boolean trims;
  private final boolean isPlain;
  private final Zone zone;
  private final NullTokens nullTokens;
  private final TextFolder folder;
  private final @Nullable Times times;
  private final @Nullable FixedTimes fixedTimes;
  private final @Nullable LocalNumbers numbers;
  private final @Nullable TimesInText timesInText;
  private final @Nullable JsonNormalizer json;
  private final ByteBuilder spelled = new ByteBuilder();
  private final ByteBuilder plain = new ByteBuilder();
  private final Slice plainView = new Slice();
  private final ByteBuilder out = new ByteBuilder();

  public ValueReader(ValueRule rule) {
    operand = rule.operand();
    type = operand.type();
    form = rule.common().form();
    isStoredOrdinal = form.isOrdinal() && form.domain() == Form.of(type).domain();
    emptyIsNull = rule.common().emptyIsNull() || form.isOrdinal();
    isRaw =
        type.kind() == Type.Kind.BINARY
            && (form == Form.TEXT || form == Form.TEXT_OR_VALUE || form == Form.BYTES);
    needsSpelling = form == Form.JSON || !(type.isText() || isRaw);
    trims = rule.leniency().contains(ValueRule.Leniency.TRIM) || form.isOrdinal();
    isPlain =
        form == Form.BYTES || (form == Form.TEXT && !needsSpelling && rule.leniency().isEmpty());
    // The strings inside a nested value are folded one by one, and Base64 has a case that counts.
    boolean isText = form == Form.TEXT || form == Form.TEXT_OR_VALUE || form == Form.TEXT_OR_JSON;
    zone = new Zone(operand.zone());
    nullTokens = new NullTokens(operand);
    folder =
        new TextFolder(
            (isText && rule.leniency().contains(ValueRule.Leniency.IGNORE_CASE))
                || (form == Form.UUID && type.kind() != Type.Kind.UUID),
            isText && rule.leniency().contains(ValueRule.Leniency.NORMALIZE));
    times =
        form.domain() == Domain.TIME && !isStoredOrdinal
            ? operand.isUntyped() ? operand.times() : new Times(null)
            : null;
    numbers = operand.locale() == null ? null : LocalNumbers.of(operand.locale());
    fixedTimes = times != null && operand.isUntyped() ? FixedTimes.of(operand.dateFormat()) : null;
    timesInText = form == Form.TEXT_OR_VALUE ? new TimesInText(operand) : null;
    json =
        form == Form.JSON || form == Form.TEXT_OR_JSON || form == Form.NESTED
            ? new JsonNormalizer(rule)
            : null;
  }

  /** Returns a lasting copy of the value that a text spells; null for a null or no such value. */
  public @Nullable Slice valueOf(String text) {
    try {
      Slice value = read(Slice.of(text));
      return value == null ? null : Slice.of(value.copy());
    } catch (IllegalArgumentException noSuchValue) {
      return null;
    }
  }

  /**
   * Points the cell's own view at its value, until the next call; null for a null.
   *
   * @throws IllegalArgumentException if text is no such value. The message goes on from "the key".
   */
  public @Nullable Slice read(@Nullable Slice cell) {
    return read(cell, true);
  }

  /** Reads as {@link #read} does, but gives null for text that is no such value. */
  @Nullable Slice readOrNull(Slice cell) {
    return read(cell, false);
  }

  private @Nullable Slice read(@Nullable Slice cell, boolean refuses) {
    if (cell == null || nullTokens.include(cell)) {
      return null;
    }
    // Bytes that meet a string are text only if they are UTF-8.
    if (isPlain || (isRaw && !Utf8Text.isValid(cell.bytes, cell.offset, cell.end()))) {
      return cell.length == 0 && emptyIsNull ? null : cell;
    }
    out.clear();
    if (isStoredOrdinal) {
      putStored(cell);
      return out.viewIn(cell);
    }
    LocalNumbers local = numbers != null && operand.isInLocale(cell) ? numbers : null;
    if (needsSpelling) {
      spell(cell);
    }
    if ((trims && nullTokens.includeText(TextFolder.trim(cell)))
        || (cell.length == 0 && emptyIsNull)) {
      return null;
    }
    if (form.isOrdinal()) {
      if (parse(cell, local)) {
        return out.viewIn(cell);
      }
      if (refuses) {
        throw new IllegalArgumentException(
            Display.quoted(cell.text()) + " is not " + expected(cell.text(), local) + ".");
      }
      return null;
    }
    if (form == Form.TEXT_OR_VALUE && local != null && local.putPlain(cell, plain)) {
      plain.viewIn(cell);
    } else if (timesInText != null) {
      timesInText.respell(cell);
    }
    if (form == Form.BOOLEAN) {
      Boolean truth = Literals.truth(cell);
      return truth == null ? cell : cell.set(Literals.textOf(truth));
    }
    return folder.fold(json == null ? cell : json.normalize(cell));
  }

  private void spell(Slice cell) {
    spelled.clear();
    if (form == Form.JSON) {
      CellText.writeJson(type, cell, spelled);
    } else if (form == Form.UUID && type.kind() == Type.Kind.BINARY && cell.length == UUID_BYTES) {
      CellText.write(Type.UUID, cell, spelled);
    } else {
      CellText.write(type, cell, spelled);
    }
    spelled.viewIn(cell);
  }

  private void putStored(Slice cell) {
    boolean changesZone =
        form.domain() == Domain.TIME && !zone.isUtc() && type.utc() != (form == Form.INSTANT);
    if (type.kind() == Type.Kind.DATE) {
      zone.put(Cells.whole(cell) * Ticks.SECONDS_PER_DAY, 0, false, form, out);
    } else if (changesZone) {
      zone.put(
          Ticks.seconds(cell, type.scale()),
          Ticks.nanos(cell, type.scale()),
          type.utc(),
          form,
          out);
    } else if (type.isFloating()) {
      Floats.putOrdinal(Cells.floating(cell), cell.length < Double.BYTES, out);
    } else if (cell.length <= Long.BYTES) {
      Ordinals.put(Cells.whole(cell), type.scale(), out);
    } else {
      Ordinals.put(new BigDecimal(Cells.bigWhole(cell), type.scale()), out);
    }
  }

  private boolean parse(Slice text, @Nullable LocalNumbers local) {
    return switch (form) {
      case NUMBER, FLOAT, DOUBLE ->
          local == null ? Numbers.putOrdinal(text, form, out) : parseNumber(text, local);
      case LOCAL_TIME, INSTANT -> parseTime(text);
      case ADDRESS, NETWORK_START, NETWORK_END -> Addresses.putOrdinal(text, form, out);
      default -> Literals.putOrdinal(text.text(), form, out);
    };
  }

  private boolean parseTime(Slice text) {
    Slice iso = fixedTimes == null ? null : fixedTimes.inIso(text);
    return (iso != null && Times.putUsual(iso, zone, form, out))
        || requireNonNull(times).putOrdinal(text, zone, form, out);
  }

  private boolean parseNumber(Slice text, LocalNumbers local) {
    return local.putPlain(text, plain)
        ? Numbers.putOrdinal(plain.viewIn(plainView), form, out)
        : Numbers.putNotFinite(text.text(), form, out);
  }

  private String expected(String text, @Nullable LocalNumbers local) {
    return switch (form) {
      case LOCAL_TIME, INSTANT -> requireNonNull(times).expected();
      case TIME_OF_DAY -> "a time of day like 14:30:00";
      case DURATION -> "a duration like PT1H30M";
      case MONTHS -> "a number of months like P14M";
      case ADDRESS -> "an IP address";
      case NETWORK_START, NETWORK_END -> "a CIDR block like 10.0.0.0/8";
      default ->
          (local == null
                  ? "a number like -1234.5, with a decimal point and no grouping"
                  : local.expected())
              + remedyForNumber(text, local != null);
    };
  }

  private String remedyForNumber(String text, boolean hasLocale) {
    if (!Numbers.looksLocal(text)) {
      return ". If it stands for no value, name it with " + Setting.NULL;
    }
    if (hasLocale) {
      return ". If the input spells numbers otherwise, give each side its own "
          + Setting.LOCALE
          + ", or none";
    }
    return operand.origin() == Operand.Origin.JSON || type.kind() == Type.Kind.TEXT
        ? ". Name the input's spelling with "
            + Setting.LOCALE
            + ", such as de for 1.234,5 or en for 1,234.5"
        : "";
  }
}
