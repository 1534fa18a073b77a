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
  /** A part needs so much room, and twice the length of its bytes if it has any. */
  public static final int PART_ROOM = 3 + Long.BYTES;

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

  /** Writes a null into an array that has room, and returns the offset after it. */
  public static int putNull(byte[] out, int at) {
    out[at] = NULL;
    return at + 1;
  }

  public static void putLong(ByteBuilder out, long value) {
    out.setLength(putLong(out.reserve(1 + Long.BYTES), out.length(), value));
  }

  static int putLong(byte[] out, int at, long value) {
    int size = sizeOf(value);
    out[at] = (byte) (value < 0 ? INTEGER_ZERO - size : INTEGER_ZERO + size);
    Words.putLong(out, at + 1, Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * size)));
    return at + 1 + size;
  }

  /**
   * Returns the number of a key that is just what {@link #putLong} writes for a value of zero or
   * more. For any other bytes it returns {@code otherwise}.
   */
  public static long naturalOr(byte[] key, int start, int length, long otherwise) {
    int size = length - 1;
    if (size < 0 || size > Long.BYTES || key[start] != INTEGER_ZERO + size) {
      return otherwise;
    }
    long value =
        Long.reverseBytes(Words.head(key, start + 1, size)) >>> (Long.SIZE - Byte.SIZE * size);
    return value >= 0 && sizeOf(value) == size ? value : otherwise;
  }

  private static int sizeOf(long value) {
    return (71 - Long.numberOfLeadingZeros(value < 0 ? ~value | 1 : value)) / 8;
  }

  /**
   * Returns the {@linkplain Words#hash hash} of what {@link #putWhole} writes, without writing it.
   */
  public static long hashOfWhole(long value) {
    int size = sizeOf(value);
    long digits = Long.reverseBytes(value << (Long.SIZE - Byte.SIZE * size));
    long type = value < 0 ? INTEGER_ZERO - size : INTEGER_ZERO + size;
    long first = FIRST_ORDINAL | type << Byte.SIZE | digits << Short.SIZE;
    // The digits start at the third byte, and the ordinal's end follows them.
    long end = (long) Ordinals.EXACT << (Short.SIZE + Byte.SIZE * size);
    int length = size + 3;
    return length <= Long.BYTES
        ? Words.hash(first | end, 0, length)
        : Words.hash(first, digits >>> (Long.SIZE - Short.SIZE) | end, length);
  }

  public static void putText(ByteBuilder out, byte[] utf8, int offset, int length) {
    out.write(TEXT);
    putEscaped(out, utf8, offset, length);
  }

  /** Writes a table's value: text as it is, or an ordinal. */
  public static void put(ByteBuilder out, Domain domain, Slice value) {
    out.setLength(put(out.reserve(PART_ROOM + 2 * value.length), out.length(), domain, value));
  }

  /** Writes a table's value into an array that has room, and returns the offset after it. */
  public static int put(byte[] out, int at, Domain domain, Slice value) {
    if (domain == Domain.TEXT) {
      out[at] = TEXT;
      return putEscaped(out, at + 1, value.bytes, value.offset, value.length);
    }
    out[at] = (byte) domain.tag;
    Words.copy(value.bytes, value.offset, out, at + 1, value.length);
    return at + 1 + value.length;
  }

  /** Writes what {@link #put} writes for a whole number. */
  public static void putWhole(ByteBuilder out, long value) {
    out.setLength(putWhole(out.reserve(PART_ROOM), out.length(), value));
  }

  /** Writes a whole number into an array that has room, and returns the offset after it. */
  public static int putWhole(byte[] out, int at, long value) {
    out[at] = (byte) FIRST_ORDINAL;
    int end = putLong(out, at + 1, value);
    out[end] = Ordinals.EXACT;
    return end + 1;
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
    out.setLength(
        putEscaped(out.reserve(PART_ROOM + 2 * length), out.length(), bytes, offset, length));
  }

  // It copies a word at a time, and keeps of each what comes before a byte that needs an escape.
  private static int putEscaped(byte[] out, int start, byte[] bytes, int offset, int length) {
    int at = start;
    for (int from = offset, end = offset + length; from < end; ) {
      long word = Words.head(bytes, from, end - from);
      Words.putLong(out, at, word);
      int plain = Long.numberOfTrailingZeros(Words.firstZero(word & ~Words.repeat(ESCAPE))) >>> 3;
      at += plain;
      from += plain;
      if (plain < Long.BYTES && from < end) {
        out[at++] = ESCAPE;
        out[at++] = (byte) (bytes[from++] + 1);
      }
    }
    out[at] = END;
    return at + 1;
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
