package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.type.Type;
import org.apache.parquet.format.SchemaElement;

/** How a value in Parquet's plain encoding differs from its cell. */
enum PlainForm {
  /** A whole of four or eight bytes. */
  SIGNED,
  UNSIGNED,
  /** A decimal's digits, with the highest byte first. */
  REVERSED,
  /** The nanoseconds of a day, and its Julian number. */
  INT96,
  BIT,
  /** The cell's own bytes. */
  SAME;

  /** The width of values that each start with their length. */
  static final int COUNTED = -1;

  static final long JULIAN_DAY_OF_1970 = 2_440_588;
  static final long SECONDS_A_DAY = 86_400;
  static final long NANOS_A_SECOND = 1_000_000_000;

  static PlainForm of(Field leaf) {
    Type.Kind kind = leaf.type().kind();
    return switch (leaf.element().type) {
      case BOOLEAN -> BIT;
      case INT32, INT64 -> kind == Type.Kind.UNSIGNED ? UNSIGNED : SIGNED;
      case INT96 -> INT96;
      default -> kind == Type.Kind.DECIMAL ? REVERSED : SAME;
    };
  }

  /** The bytes of a value. Bits are widened to ints on their way to cells. */
  static int width(SchemaElement leaf) {
    return switch (leaf.type) {
      case BOOLEAN, INT32, FLOAT -> Integer.BYTES;
      case INT64, DOUBLE -> Long.BYTES;
      case INT96 -> Long.BYTES + Integer.BYTES;
      case FIXED_LEN_BYTE_ARRAY -> Math.max(0, leaf.type_length);
      case BYTE_ARRAY -> COUNTED;
    };
  }
}
