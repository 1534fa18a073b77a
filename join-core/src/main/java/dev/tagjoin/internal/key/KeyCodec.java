package dev.tagjoin.internal.key;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The encoding of key parts. Each starts with a type byte, ends by itself and is no prefix of
 * another, so keys order as unsigned bytes, and inverting a part's bits reverses its order.
 */
public final class KeyCodec {
  private static final int NULL = 0x01;
  private static final int TEXT = 0x02;
  private static final int BYTES = 0x03;
  // One below for negative values, one above for positive ones.
  private static final int DECIMAL_ZERO = 0x05;
  // Minus or plus the count of bytes that follow.
  static final int INTEGER_ZERO = 0x14;
  // An ordinal follows, of one of these domains.
  private static final int FIRST_ORDINAL = Domain.NUMBER.tag;
  private static final int END = 0;
  private static final int ESCAPE = 1;

  private final Slice key;
  private int at;
  private int inversion;

  private KeyCodec(Slice key) {
    this.key = key;
    this.at = key.offset;
  }

  public static void putNull(ByteBuilder out) {
    out.write(NULL);
  }

  public static void putLong(ByteBuilder out, long value) {
    int size = (71 - Long.numberOfLeadingZeros(value < 0 ? ~value | 1 : value)) / 8;
    byte[] bytes = out.reserve(1 + Long.BYTES);
    bytes[out.length()] = (byte) (value < 0 ? INTEGER_ZERO - size : INTEGER_ZERO + size);
    Words.putLong(
        bytes, out.length() + 1, Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * size)));
    out.setLength(out.length() + 1 + size);
  }

  public static void putText(ByteBuilder out, byte[] utf8, int offset, int length) {
    out.write(TEXT);
    putEscaped(out, utf8, offset, length);
  }

  /** Writes a table's value: text as it is, or an ordinal. */
  public static void put(ByteBuilder out, Domain domain, Slice value) {
    if (domain == Domain.TEXT) {
      putText(out, value.bytes, value.offset, value.length);
    } else {
      out.write(domain.tag);
      out.write(value);
    }
  }

  /** Writes what {@link #put} writes for a whole number. */
  public static void putWhole(ByteBuilder out, long value) {
    out.write(FIRST_ORDINAL);
    putLong(out, value);
    out.write(Ordinals.EXACT);
  }

  public static void putBytes(ByteBuilder out, byte[] bytes) {
    out.write(BYTES);
    putEscaped(out, bytes, 0, bytes.length);
  }

  /** Writes the sign, the place of the first digit, and the digits without trailing zeros. */
  public static void putDecimal(ByteBuilder out, BigDecimal value) {
    out.write(DECIMAL_ZERO + value.signum());
    if (value.signum() == 0) {
      return;
    }
    int start = out.length();
    BigDecimal size = value.abs().stripTrailingZeros();
    putLong(out, (long) size.precision() - size.scale());
    out.write(size.unscaledValue().toString().getBytes(UTF_8));
    out.write(END);
    if (value.signum() < 0) {
      invert(out, start);
    }
  }

  private static void putEscaped(ByteBuilder out, byte[] bytes, int offset, int length) {
    for (int i = offset; i < offset + length; i++) {
      if (bytes[i] == END || bytes[i] == ESCAPE) {
        out.write(ESCAPE);
        out.write(bytes[i] + 1);
      } else {
        out.write(bytes[i]);
      }
    }
    out.write(END);
  }

  /** Reverses the order of the parts from {@code start} on. */
  public static void invert(ByteBuilder out, int start) {
    byte[] bytes = out.array();
    for (int i = start; i < out.length(); i++) {
      bytes[i] = (byte) ~bytes[i];
    }
  }

  /**
   * Returns whether the key is one positive whole number, or a table's. Bare text does not start or
   * end with such control characters.
   */
  public static boolean isNumber(Slice key) {
    int size = key.length < 2 ? -1 : key.bytes[key.offset] - INTEGER_ZERO;
    return (size > 0 && size <= Long.BYTES && size == key.length - 1)
        || (size == FIRST_ORDINAL - INTEGER_ZERO
            && key.bytes[key.end() - 1] == Ordinals.EXACT
            && Ordinals.isWhole(key.bytes, key.offset + 1, key.end()));
  }

  /** Returns whether the key's first part is in descending order. */
  public static boolean startsInverted(Slice key) {
    return key.length > 0 && key.bytes[key.offset] < 0;
  }

  /** Returns the types of a key's parts, for a message. */
  public static String shapeOf(Slice key) {
    return (startsInverted(key) ? "descending " : "")
        + decode(key).stream()
            .map(
                part ->
                    part instanceof Long
                        ? "whole number"
                        : part instanceof String
                            ? "text"
                            : part instanceof Number
                                ? "decimal"
                                : part instanceof byte[] ? "bytes" : "time")
            .collect(Collectors.joining(", ", "(", ")"));
  }

  /**
   * Returns the parts as {@code Long}, {@code String}, {@code byte[]}, {@code BigDecimal} or null.
   */
  public static List<@Nullable Object> decode(Slice key) {
    KeyCodec reader = new KeyCodec(key);
    List<@Nullable Object> parts = new ArrayList<>();
    while (reader.at < key.end()) {
      parts.add(reader.part());
    }
    return parts;
  }

  private @Nullable Object part() {
    inversion = key.bytes[at] < 0 ? 0xFF : 0;
    int type = next();
    return switch (type) {
      case NULL -> null;
      case TEXT -> new String(escaped(), UTF_8);
      case BYTES -> escaped();
      case DECIMAL_ZERO -> BigDecimal.ZERO;
      case DECIMAL_ZERO + 1 -> decimal();
      case DECIMAL_ZERO - 1 -> {
        inversion ^= 0xFF;
        yield decimal().negate();
      }
      default -> type < FIRST_ORDINAL ? (Object) integer(type) : ordinal(Domain.ofTag(type));
    };
  }

  private Object ordinal(Domain domain) {
    Number value = Ordinals.decode(key.bytes, at);
    at = Ordinals.end(key.bytes, at);
    return domain.toObject(value);
  }

  private int next() {
    if (at == key.end()) {
      throw new IllegalStateException("These bytes were not written by a KeyWriter.");
    }
    return (key.bytes[at++] & 0xFF) ^ inversion;
  }

  private long integer(int type) {
    long value = type < INTEGER_ZERO ? -1 : 0;
    for (int left = Math.abs(type - INTEGER_ZERO); left > 0; left--) {
      value = value << 8 | next();
    }
    return value;
  }

  private BigDecimal decimal() {
    long exponent = integer(next());
    String digits = new String(escaped(), UTF_8);
    return new BigDecimal(new BigInteger(digits), (int) (digits.length() - exponent));
  }

  private byte[] escaped() {
    ByteBuilder content = new ByteBuilder();
    for (int value = next(); value != END; value = next()) {
      content.write(value == ESCAPE ? next() - 1 : value);
    }
    return content.toByteArray();
  }
}
