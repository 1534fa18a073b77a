package dev.tagjoin.internal.data.join;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.keys.KeyCodec;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.internal.data.table.Numbers;
import dev.tagjoin.internal.data.table.Times;
import dev.tagjoin.option.KeyType;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Turns a row's key fields into the bytes that equal keys share. Plain ASCII allocates nothing. */
final class KeyReader {
  /** A row's key fields. */
  interface Fields {
    Slice get(int part, Slice view);
  }

  private final KeyRule rule;
  private final KeyType[] types;
  private final byte[][] nullTokens;
  private final @Nullable Times times;
  private final Slice value = new Slice();
  private final ByteBuilder canonical = new ByteBuilder();
  private final ByteBuilder key = new ByteBuilder();

  KeyReader(KeyRule rule, List<String> nullTokens, @Nullable String dateFormat) {
    this.rule = rule;
    this.types = rule.types().toArray(KeyType[]::new);
    this.nullTokens =
        nullTokens.stream().map(token -> token.getBytes(UTF_8)).toArray(byte[][]::new);
    this.times = rule.types().contains(KeyType.DATE) ? new Times(dateFormat) : null;
  }

  /**
   * Sets the row's key.
   *
   * @throws IllegalArgumentException if a field is not of its type
   */
  void read(Fields fields, InputRow row) {
    if (types.length == 1) {
      normalize(fields.get(0, row.key), types[0]);
      row.nullKey = row.key.length == 0 && !rule.nullsMatch();
      return;
    }
    key.clear();
    row.nullKey = false;
    for (int part = 0; part < types.length; part++) {
      normalize(fields.get(part, value), types[part]);
      row.nullKey |= value.length == 0 && !rule.nullsMatch();
      KeyCodec.putText(key, value.bytes, value.offset, value.length);
    }
    key.viewIn(row.key);
  }

  /** Empties the field if it is a null token, with or without its surrounding spaces. */
  void emptyIfNull(Slice field, boolean trim) {
    emptyIfToken(field);
    if (trim) {
      trim(field);
      emptyIfToken(field);
    }
  }

  private void emptyIfToken(Slice field) {
    for (byte[] token : nullTokens) {
      if (field.sameBytes(token, 0, token.length)) {
        field.length = 0;
      }
    }
  }

  private void normalize(Slice field, KeyType type) {
    emptyIfNull(field, rule.trim() || type != KeyType.TEXT);
    if (field.length == 0 || (type == KeyType.TEXT && !rule.ignoreCase())) {
      return;
    }
    canonical.clear();
    if (type == KeyType.TEXT) {
      foldCase(field);
    } else if (type == KeyType.NUMBER && !Numbers.writeCanonical(field, canonical)) {
      throw notA(
          field,
          "a number like -1234.5, with a decimal point and no grouping. If it stands for no value, name it with "
              + Setting.NULL);
    } else if (type == KeyType.DATE && !requireNonNull(times).writeCanonical(field, canonical)) {
      throw notA(field, times.expected());
    }
    canonical.viewIn(field);
  }

  private static IllegalArgumentException notA(Slice field, String expected) {
    return new IllegalArgumentException(
        "the key " + Display.quoted(field.text()) + " is not " + expected + ".");
  }

  private static void trim(Slice field) {
    while (field.length > 0 && isSpace(field.bytes[field.offset])) {
      field.offset++;
      field.length--;
    }
    while (field.length > 0 && isSpace(field.bytes[field.end() - 1])) {
      field.length--;
    }
    if (field.length > 0 && (field.bytes[field.offset] < 0 || field.bytes[field.end() - 1] < 0)) {
      field.set(Slice.of(CharMatcher.whitespace().trimFrom(field.text()).getBytes(UTF_8)));
    }
  }

  private static boolean isSpace(byte value) {
    return value == ' ' || (value >= '\t' && value <= '\r');
  }

  private void foldCase(Slice field) {
    for (int at = field.offset; at < field.end(); at++) {
      if (field.bytes[at] < 0) {
        canonical.clear();
        // Through upper case, so that ß equals SS.
        canonical.write(
            field
                .text()
                .toLowerCase(Locale.ROOT)
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT)
                .getBytes(UTF_8));
        return;
      }
      canonical.write(Ascii.toLowerCase((char) field.bytes[at]));
    }
  }
}
