package dev.tagjoin.internal.object.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT64;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.INT96;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericFixed;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;

/**
 * Gives the Parquet types that Avro lacks one that holds their values. Left alone, a decimal stored
 * as an integer would lose its point and a large unsigned number would turn negative.
 */
final class ParquetTypes {
  /** A decimal in a long has at most 18 digits, so the two cannot be confused. */
  private static final int UNSIGNED_LONG_DIGITS = 20;

  private static final long JULIAN_DAY_OF_1970 = 2_440_588;

  private ParquetTypes() {}

  static MessageType widen(MessageType message) {
    return new MessageType(message.getName(), widenFields(message));
  }

  private static List<Type> widenFields(GroupType group) {
    return group.getFields().stream()
        .map(
            field ->
                field.isPrimitive()
                    ? widenPrimitive(field.asPrimitiveType())
                    : field.asGroupType().withNewFields(widenFields(field.asGroupType())))
        .toList();
  }

  private static Type widenPrimitive(PrimitiveType type) {
    LogicalTypeAnnotation meaning = type.getLogicalTypeAnnotation();
    if (meaning instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation) {
      return retype(type, BINARY, meaning);
    }
    if (LogicalTypeAnnotation.intType(32, false).equals(meaning)) {
      return retype(type, INT64, LogicalTypeAnnotation.intType(64, true));
    }
    if (LogicalTypeAnnotation.intType(64, false).equals(meaning)) {
      return retype(type, BINARY, LogicalTypeAnnotation.decimalType(0, UNSIGNED_LONG_DIGITS));
    }
    if (LogicalTypeAnnotation.jsonType().equals(meaning)) {
      return retype(type, BINARY, LogicalTypeAnnotation.stringType());
    }
    if (type.getPrimitiveTypeName() == INT96) {
      return retype(
          type,
          INT64,
          LogicalTypeAnnotation.timestampType(true, LogicalTypeAnnotation.TimeUnit.MICROS));
    }
    return type;
  }

  private static Type retype(
      Type type, PrimitiveType.PrimitiveTypeName stored, LogicalTypeAnnotation meaning) {
    return Types.primitive(stored, type.getRepetition()).as(meaning).named(type.getName());
  }

  /** Converts a value as it is stored to its widened type. */
  static Object widen(Object value, Schema type) {
    if (type.getLogicalType() instanceof LogicalTypes.Decimal decimal) {
      return unscaled(value, decimal);
    }
    if (type.getType() == Schema.Type.LONG && value instanceof Integer unsigned) {
      return Integer.toUnsignedLong(unsigned);
    }
    if (type.getType() == Schema.Type.LONG && value instanceof GenericFixed int96) {
      ByteBuffer time = ByteBuffer.wrap(int96.bytes()).order(ByteOrder.LITTLE_ENDIAN);
      return TimeUnit.NANOSECONDS.toMicros(time.getLong(0))
          + TimeUnit.DAYS.toMicros(time.getInt(Long.BYTES) - JULIAN_DAY_OF_1970);
    }
    if (type.getType() == Schema.Type.STRING && value instanceof ByteBuffer json) {
      return UTF_8.decode(json.duplicate()).toString();
    }
    return value;
  }

  private static Object unscaled(Object value, LogicalTypes.Decimal type) {
    if (value instanceof GenericFixed fixed) {
      return ByteBuffer.wrap(fixed.bytes());
    }
    if (!(value instanceof Number number)) {
      return value;
    }
    BigInteger digits;
    if (number instanceof BigDecimal decimal) {
      // Later versions of parquet-avro place the point themselves.
      digits = decimal.unscaledValue();
    } else if (type.getPrecision() == UNSIGNED_LONG_DIGITS) {
      digits = new BigInteger(Long.toUnsignedString(number.longValue()));
    } else {
      digits = BigInteger.valueOf(number.longValue());
    }
    return ByteBuffer.wrap(digits.toByteArray());
  }
}
