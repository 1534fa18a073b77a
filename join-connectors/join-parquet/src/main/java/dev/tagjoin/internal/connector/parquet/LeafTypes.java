package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;
import static org.apache.parquet.format.Type.BOOLEAN;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.DOUBLE;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.FLOAT;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;
import static org.apache.parquet.format.Type.INT96;
import static org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName.BINARY;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Type.Kind;
import java.math.BigInteger;
import java.util.List;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.Float16Type;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.MilliSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.NullType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.UUIDType;
import org.jspecify.annotations.Nullable;

/** Translates between the types that hold no others and Parquet's two kinds of annotation. */
final class LeafTypes {
  static final Type INT96_INSTANT = new Type(Kind.TIMESTAMP, 96, 9, true, List.of());
  static final Type LOCAL_INT96 = new Type(Kind.TIMESTAMP, 96, 9, false, List.of());

  /** More than any engine has. It keeps a damaged footer from costing time and memory. */
  private static final int MAX_DIGITS = 1000;

  private LeafTypes() {}

  /** An annotation that is unknown, or does not suit the stored type, is passed over. */
  static Type read(SchemaElement leaf) {
    Type meant = leaf.isSetLogicalType() ? logical(leaf.logicalType) : null;
    // Intervals have no annotation of the newer kind, and parquet-java calls them unknown there.
    if ((meant == null || meant.equals(Type.NULL)) && leaf.isSetConverted_type()) {
      meant = converted(leaf);
    }
    checkState(
        meant == null || isPlausible(meant), "the column %s has an impossible type", leaf.name);
    return meant != null && suits(meant, leaf) ? meant : physical(leaf);
  }

  private static boolean isPlausible(Type type) {
    return switch (type.kind()) {
      case DECIMAL ->
          type.size() > 0 && type.scale() >= 0 && Math.max(type.size(), type.scale()) <= MAX_DIGITS;
      case INTEGER, UNSIGNED -> type.size() == bits(type);
      default -> true;
    };
  }

  private static boolean suits(Type meant, SchemaElement leaf) {
    boolean whole = leaf.type == INT32 || leaf.type == INT64;
    int fixed = leaf.type == FIXED_LEN_BYTE_ARRAY ? leaf.type_length : 0;
    return switch (meant.kind()) {
      case NULL -> true;
      case STRING, JSON -> leaf.type == BYTE_ARRAY || fixed > 0;
      case DECIMAL -> whole || leaf.type == BYTE_ARRAY || fixed > 0;
      case UUID -> fixed == 16;
      case INTERVAL -> fixed == 12;
      case HALF -> fixed == 2;
      default -> whole;
    };
  }

  private static @Nullable Type logical(LogicalType type) {
    if (type.getSetField() == null) {
      return null;
    }
    return switch (type.getSetField()) {
      case STRING, ENUM -> Type.STRING;
      case JSON -> Type.JSON;
      case UUID -> Type.of(Kind.UUID);
      case FLOAT16 -> Type.of(Kind.HALF);
      case DATE -> Type.DATE;
      case UNKNOWN -> Type.NULL;
      case DECIMAL -> Type.decimal(type.getDECIMAL().precision, type.getDECIMAL().scale);
      case INTEGER ->
          Type.sized(
              type.getINTEGER().isSigned ? Kind.INTEGER : Kind.UNSIGNED,
              type.getINTEGER().bitWidth);
      case TIME -> Type.time(Kind.TIME, scale(type.getTIME().unit), type.getTIME().isAdjustedToUTC);
      case TIMESTAMP ->
          Type.time(
              Kind.TIMESTAMP, scale(type.getTIMESTAMP().unit), type.getTIMESTAMP().isAdjustedToUTC);
      default -> null;
    };
  }

  private static int scale(TimeUnit unit) {
    return switch (unit.getSetField()) {
      case MILLIS -> 3;
      case MICROS -> 6;
      case NANOS -> 9;
    };
  }

  private static @Nullable Type converted(SchemaElement leaf) {
    String name = leaf.converted_type.name();
    int scale = name.endsWith("MILLIS") ? 3 : 6;
    return switch (leaf.converted_type) {
      case UTF8, ENUM -> Type.STRING;
      case JSON -> Type.JSON;
      case DATE -> Type.DATE;
      case INTERVAL -> Type.of(Kind.INTERVAL);
      case DECIMAL -> Type.decimal(leaf.precision, leaf.scale);
      case TIME_MILLIS, TIME_MICROS -> Type.time(Kind.TIME, scale, true);
      case TIMESTAMP_MILLIS, TIMESTAMP_MICROS -> Type.time(Kind.TIMESTAMP, scale, true);
      case INT_8, INT_16, INT_32, INT_64 ->
          Type.sized(Kind.INTEGER, Integer.parseInt(name.substring("INT_".length())));
      case UINT_8, UINT_16, UINT_32, UINT_64 ->
          Type.sized(Kind.UNSIGNED, Integer.parseInt(name.substring("UINT_".length())));
      default -> null;
    };
  }

  private static Type physical(SchemaElement leaf) {
    return switch (leaf.type) {
      case BOOLEAN -> Type.BOOLEAN;
      case INT32 -> Type.sized(Kind.INTEGER, Integer.SIZE);
      case INT64 -> Type.LONG;
      case INT96 -> INT96_INSTANT;
      case FLOAT -> Type.of(Kind.FLOAT);
      case DOUBLE -> Type.DOUBLE;
      case BYTE_ARRAY -> Type.of(Kind.BINARY);
      case FIXED_LEN_BYTE_ARRAY -> Type.sized(Kind.BINARY, leaf.type_length);
    };
  }

  /** Describes a type in both ways, for new readers and old ones. */
  static SchemaElement write(Type type, SchemaElement leaf) {
    return switch (type.kind()) {
      case NULL -> leaf.setType(INT32).setLogicalType(LogicalType.UNKNOWN(new NullType()));
      case TEXT, STRING ->
          annotate(leaf.setType(BYTE_ARRAY), LogicalType.STRING(new StringType()), "UTF8");
      case JSON -> annotate(leaf.setType(BYTE_ARRAY), LogicalType.JSON(new JsonType()), "JSON");
      case BINARY -> type.size() == 0 ? leaf.setType(BYTE_ARRAY) : fixed(leaf, type.size());
      case UUID -> fixed(leaf, 16).setLogicalType(LogicalType.UUID(new UUIDType()));
      case HALF -> fixed(leaf, 2).setLogicalType(LogicalType.FLOAT16(new Float16Type()));
      case INTERVAL -> fixed(leaf, 12).setConverted_type(ConvertedType.INTERVAL);
      case BOOLEAN -> leaf.setType(BOOLEAN);
      case FLOAT -> leaf.setType(FLOAT);
      case DOUBLE -> leaf.setType(DOUBLE);
      case DATE -> annotate(leaf.setType(INT32), LogicalType.DATE(new DateType()), "DATE");
      case INTEGER, UNSIGNED -> whole(type, leaf);
      case DECIMAL -> decimal(type, leaf);
      case TIME, TIMESTAMP -> type.size() > Long.SIZE ? leaf.setType(INT96) : time(type, leaf);
      // Arrow's and Spark's schemas say what these numbers mean.
      case DURATION -> leaf.setType(INT64);
      case MONTHS -> leaf.setType(INT32);
      case LIST, MAP, STRUCT -> throw new IllegalArgumentException(type + " is nested");
    };
  }

  private static SchemaElement annotate(SchemaElement leaf, LogicalType logical, String converted) {
    return leaf.setLogicalType(logical).setConverted_type(ConvertedType.valueOf(converted));
  }

  private static SchemaElement fixed(SchemaElement leaf, int length) {
    return leaf.setType(FIXED_LEN_BYTE_ARRAY).setType_length(length);
  }

  /** The bits in which a whole number is written. */
  static int bits(Type whole) {
    return Ints.constrainToRange(Integer.highestOneBit(2 * whole.size() - 1), 8, Long.SIZE);
  }

  /**
   * The digits after the point with which a value is written. Only a duration can count seconds.
   */
  static int storedScale(Type type) {
    int inThrees = (type.scale() + 2) / 3 * 3;
    return switch (type.kind()) {
      case DURATION -> inThrees;
      case TIME, TIMESTAMP -> type.size() > Long.SIZE ? 9 : Math.max(3, inThrees);
      default -> type.scale();
    };
  }

  private static SchemaElement whole(Type type, SchemaElement leaf) {
    int bits = bits(type);
    boolean signed = type.kind() == Kind.INTEGER;
    leaf.setType(bits == Long.SIZE ? INT64 : INT32);
    LogicalType logical = LogicalType.INTEGER(new IntType((byte) bits, signed));
    return signed && bits >= Integer.SIZE
        ? leaf
        : annotate(leaf, logical, (signed ? "INT_" : "UINT_") + bits);
  }

  private static SchemaElement decimal(Type type, SchemaElement leaf) {
    int digits = Math.max(type.size(), type.scale());
    if (digits > 18) {
      fixed(leaf, BigInteger.TEN.pow(digits).bitLength() / Byte.SIZE + 1);
    } else {
      leaf.setType(digits > 9 ? INT64 : INT32);
    }
    leaf.setPrecision(digits).setScale(type.scale());
    return annotate(leaf, LogicalType.DECIMAL(new DecimalType(type.scale(), digits)), "DECIMAL");
  }

  private static SchemaElement time(Type type, SchemaElement leaf) {
    TimeUnit unit = TimeUnit.NANOS(new NanoSeconds());
    if (type.scale() <= 3) {
      unit = TimeUnit.MILLIS(new MilliSeconds());
    } else if (type.scale() <= 6) {
      unit = TimeUnit.MICROS(new MicroSeconds());
    }
    boolean clock = type.kind() == Kind.TIME;
    leaf.setType(clock && unit.isSetMILLIS() ? INT32 : INT64);
    LogicalType logical =
        clock
            ? LogicalType.TIME(new TimeType(type.utc(), unit))
            : LogicalType.TIMESTAMP(new TimestampType(type.utc(), unit));
    return unit.isSetNANOS()
        ? leaf.setLogicalType(logical)
        : annotate(leaf, logical, type.kind() + "_" + unit.getSetField());
  }
}
