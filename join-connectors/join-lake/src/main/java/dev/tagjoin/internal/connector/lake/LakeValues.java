package dev.tagjoin.internal.connector.lake;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.JavaReader;
import dev.tagjoin.internal.type.Type;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.UUID;

/**
 * Converts between cells and the Java values that the libraries use, in which a date or a time is a
 * number.
 */
public final class LakeValues {
  private LakeValues() {}

  public static byte[] cell(Type type, Object value) {
    ByteBuilder out = new ByteBuilder(Long.BYTES * 2);
    switch (type.kind()) {
      case STRING -> out.write(value.toString().getBytes(UTF_8));
      case BOOLEAN -> Cells.putWhole((Boolean) value ? 1 : 0, out);
      case FLOAT, DOUBLE ->
          Cells.putFloating(((Number) value).doubleValue(), type.kind() == Type.Kind.FLOAT, out);
      case DECIMAL ->
          Cells.putWhole(
              ((BigDecimal) value).setScale(type.scale(), RoundingMode.UNNECESSARY).unscaledValue(),
              out);
      case BINARY, UUID -> out.write(bytes(value));
      default -> Cells.putWhole(((Number) value).longValue(), out);
    }
    return out.toByteArray();
  }

  private static byte[] bytes(Object value) {
    if (value instanceof UUID id) {
      return Bytes.concat(
          Longs.toByteArray(id.getMostSignificantBits()),
          Longs.toByteArray(id.getLeastSignificantBits()));
    }
    if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return bytes;
    }
    return (byte[]) value;
  }

  public static Object value(Type type, byte[] bytes) {
    Slice cell = Slice.of(bytes);
    return switch (type.kind()) {
      case STRING, BOOLEAN, FLOAT, DOUBLE, DECIMAL, BINARY, UUID -> JavaReader.read(type, cell);
      default ->
          type.size() == Long.SIZE ? (Object) Cells.whole(cell) : (Object) (int) Cells.whole(cell);
    };
  }
}
