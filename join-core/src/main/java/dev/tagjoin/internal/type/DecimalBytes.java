package dev.tagjoin.internal.type;

import com.google.common.io.BaseEncoding;
import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.Display;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Base64;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Reads decimals as Kafka Connect writes them: the digits without the point, as bytes with the
 * highest first, which JSON has in Base64. A value with a scale of its own is a struct of that
 * scale and those bytes.
 */
final class DecimalBytes implements Conversion {
  /** No database has a larger scale, and a damaged one could spell billions of zeros. */
  private static final int MAX_SCALE = 1 << 14;

  private static final int USUAL_LENGTH = 16;
  private static final int LETTER_BITS = 6;

  /** Has the value of each byte that is a letter of Base64, and -1 for the others. */
  private static final int[] LETTER_VALUES =
      IntStream.range(0, 256)
          .map("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"::indexOf)
          .toArray();

  private final Type from;
  private final Type to;
  private final Conversion ofDigits;
  private final ByteBuilder text = new ByteBuilder();
  private final Slice view = new Slice();
  private final long limit;

  // Java decodes only whole arrays, so there is one for each usual length.
  private final byte[][] spellings =
      IntStream.rangeClosed(0, USUAL_LENGTH).mapToObj(byte[]::new).toArray(byte[][]::new);

  /** {@code to} is a decimal, or a string for the digits. */
  DecimalBytes(Type from, Type to) {
    this.from = from;
    this.to = to;
    ofDigits = Casts.of(Operand.of("", Type.STRING), to);
    limit = to.isText() ? 0 : LongMath.saturatedPow(10, to.size());
  }

  @Override
  public boolean apply(Slice cell, ByteBuilder out) {
    if (from.isText() && putShort(cell, out)) {
      return true;
    }
    byte first = from.kind() == Type.Kind.JSON ? cell.bytes[cell.offset] : (byte) '"';
    if (from.isNested() || first != '"') {
      return ofDigits.apply(Slice.of(digitsOfJson(CellText.of(from, cell))), out);
    }
    Slice bytes = from.kind() == Type.Kind.BINARY ? cell : decode(cell);
    if (bytes.length == 0) {
      throw unfit("");
    }
    long small = bytes.bytes[bytes.offset];
    for (int at = 1; at < Math.min(bytes.length, Long.BYTES); at++) {
      small = small << Byte.SIZE | Byte.toUnsignedInt(bytes.bytes[bytes.offset + at]);
    }
    if (bytes.length <= Long.BYTES && -limit < small && small < limit) {
      Cells.putWhole(small, out);
      return true;
    }
    String digits = new BigDecimal(new BigInteger(bytes.copy()), to.scale()).toPlainString();
    return ofDigits.apply(Slice.of(digits), out);
  }

  /**
   * Writes a decimal of up to six bytes straight from its letters, which is several times as fast
   * as Java's decoder. It writes nothing and returns false unless the text is padded Base64, and
   * the result is a decimal type that holds the value.
   */
  private boolean putShort(Slice base64, ByteBuilder out) {
    if (base64.length != 4 && base64.length != 8) {
      return false;
    }
    byte[] letters = base64.bytes;
    int end = base64.end();
    int padding = letters[end - 1] != '=' ? 0 : letters[end - 2] != '=' ? 1 : 2;
    long bits = 0;
    for (int at = base64.offset; at < end - padding; at++) {
      bits = bits << LETTER_BITS | LETTER_VALUES[letters[at] & 0xFF];
    }
    int spare = Long.SIZE - LETTER_BITS * (base64.length - padding);
    // The last letter has two unused bits for each sign of padding.
    long digits = bits << spare >> (spare + 2 * padding);
    if (bits < 0 || digits <= -limit || digits >= limit) {
      return false;
    }
    Cells.putWhole(digits, out);
    return true;
  }

  private Slice decode(Slice cell) {
    text.clear();
    CellText.write(from, cell, text);
    int length = text.length();
    byte[] spelled = length < spellings.length ? spellings[length] : new byte[length];
    System.arraycopy(text.array(), 0, spelled, 0, length);
    try {
      return view.set(text.array(), 0, Base64.getDecoder().decode(spelled, text.array()));
    } catch (IllegalArgumentException notBase64) {
      throw unfit(Slice.of(spelled).text());
    }
  }

  /** Returns the digits of a struct. A plain number, as Connect can write one too, is its own. */
  private String digitsOfJson(String json) {
    if (!JsonParts.isObject(json)) {
      return json;
    }
    Map<String, String> members = JsonParts.members(json);
    Integer scale = Ints.tryParse(members.getOrDefault("scale", ""));
    String bytes = JsonParts.unquote(members.getOrDefault("value", "\"\""));
    if (scale == null
        || Math.abs((long) scale) > MAX_SCALE
        || bytes.isEmpty()
        || !BaseEncoding.base64().canDecode(bytes)) {
      throw unfit(json);
    }
    return new BigDecimal(new BigInteger(BaseEncoding.base64().decode(bytes)), scale)
        .toPlainString();
  }

  private static IllegalArgumentException unfit(String value) {
    return new IllegalArgumentException(Display.quoted(value) + " is no decimal in Base64.");
  }
}
