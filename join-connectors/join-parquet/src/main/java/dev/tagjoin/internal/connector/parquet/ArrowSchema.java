package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.parquet.FlatTable.Draft;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Type;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Arrow's own schema in a footer. Only there does it say that a number is a duration, and in which
 * zone an instant is shown. The numbers are those of Arrow's {@code Schema.fbs}.
 */
final class ArrowSchema {
  static final String KEY = "ARROW:schema";

  private static final int CONTINUATION = -1;
  private static final int VERSION_5 = 4;
  private static final int SCHEMA_MESSAGE = 1;

  // The fields of a message, a schema and a column.
  private static final int HEADER = 2;
  static final int COLUMNS = 1;
  static final int NAME = 0;
  static final int KIND = 2;
  static final int TYPE = 3;
  static final int CHILDREN = 5;

  // The kinds of type.
  private static final int NULL = 1;
  private static final int INT = 2;
  private static final int FLOATING = 3;
  private static final int BINARY = 4;
  private static final int STRING = 5;
  private static final int BOOLEAN = 6;
  private static final int DECIMAL = 7;
  private static final int DATE = 8;
  private static final int TIME = 9;
  private static final int TIMESTAMP = 10;
  private static final int LIST = 12;
  static final int STRUCT = 13;
  private static final int FIXED = 15;
  static final int MAP = 17;
  private static final int DURATION = 18;

  /** Units count from seconds, in steps of three digits. */
  private static final int DIGITS_A_UNIT = 3;

  private static final int MILLISECONDS = 1;
  private static final int NANOSECONDS = 3;
  private static final String ZONE_LABEL = "shown in ";

  private ArrowSchema() {}

  /** Gives the columns the types that Parquet's own schema cannot express. */
  static List<Field> retype(List<Field> columns, String base64) {
    return retypeByName(columns, parse(base64), COLUMNS);
  }

  static FlatTable parse(String base64) {
    byte[] bytes = Base64.getMimeDecoder().decode(base64);
    return FlatTable.root(bytes, startOf(bytes)).table(HEADER);
  }

  /** The offset after the length that frames a message. */
  static int startOf(byte[] framed) {
    return Words.intAt(framed, 0) == CONTINUATION ? 2 * Integer.BYTES : Integer.BYTES;
  }

  // A program that drops or adds columns may have kept the schema of its input.
  private static List<Field> retypeByName(List<Field> fields, FlatTable owner, int vector) {
    Map<String, FlatTable> named = new HashMap<>();
    owner.elements(vector).forEach(column -> named.putIfAbsent(column.string(NAME), column));
    List<Field> retyped = new ArrayList<>();
    for (Field field : fields) {
      FlatTable arrow = named.get(field.column().name());
      retyped.add(arrow == null ? field : retype(field, arrow));
    }
    return retyped;
  }

  private static Field retype(Field field, FlatTable arrow) {
    Type type = field.type();
    int kind = arrow.small(KIND, 0);
    if (kind == DURATION && type.equals(Type.LONG)) {
      int unit = arrow.table(TYPE).small(0, MILLISECONDS);
      checkState(unit >= 0 && unit <= NANOSECONDS, "a duration has an unknown unit");
      return field.withType(Type.time(Type.Kind.DURATION, DIGITS_A_UNIT * unit, false));
    }
    if (kind == TIMESTAMP && type.kind() == Type.Kind.TIMESTAMP && type.utc()) {
      String zone = arrow.table(TYPE).string(1);
      boolean plain = zone.isEmpty() || zone.equals("UTC") || type.size() > Long.SIZE;
      return plain ? field : field.withType(type.labelled(ZONE_LABEL + zone));
    }
    if (type.kind() == Type.Kind.STRUCT) {
      return field.withChildren(retypeByName(field.children(), arrow, CHILDREN));
    }
    FlatTable owner =
        kind == MAP && type.kind() == Type.Kind.MAP ? arrow.element(CHILDREN, 0) : arrow;
    List<Field> parts = new ArrayList<>(field.children());
    for (int i = 0; parts.size() == owner.length(CHILDREN) && i < parts.size(); i++) {
      parts.set(i, retype(parts.get(i), owner.element(CHILDREN, i)));
    }
    return field.withChildren(parts);
  }

  static boolean isNeeded(SchemaWriter schema) {
    return schema.leaves.stream()
        .map(SchemaWriter.Leaf::type)
        .anyMatch(type -> type.kind() == Type.Kind.DURATION || type.label().startsWith(ZONE_LABEL));
  }

  static String write(List<Column> columns) {
    Draft schema = new Draft(null, columns.stream().map(ArrowSchema::field).toList());
    byte[] message = new Draft(VERSION_5, SCHEMA_MESSAGE, schema).toBytes();
    ByteBuilder framed = new ByteBuilder();
    framed.writeInt(CONTINUATION);
    framed.writeInt(message.length);
    framed.write(message);
    return Base64.getEncoder().encodeToString(framed.toByteArray());
  }

  private static Draft field(Column column) {
    Type type = column.type();
    List<Column> parts = type.children();
    if (type.kind() == Type.Kind.MAP) {
      Type entry = Type.nested(Type.Kind.STRUCT, SchemaWriter.standardParts(type));
      parts = List.of(new Column("key_value", entry, false));
    } else if (type.kind() == Type.Kind.LIST) {
      parts = SchemaWriter.standardParts(type);
    }
    List<Draft> extension =
        type.kind() == Type.Kind.UUID || type.kind() == Type.Kind.JSON
            ? List.of(
                new Draft("ARROW:extension:name", "arrow." + Display.name(type.kind())),
                new Draft("ARROW:extension:metadata", ""))
            : null;
    ArrowType own = typeOf(type);
    int nullable = column.nullable() || type.kind() == Type.Kind.NULL ? 1 : 0;
    List<Draft> children = parts.stream().map(ArrowSchema::field).toList();
    return new Draft(column.name(), nullable, own.kind, own.details, null, children, extension);
  }

  private record ArrowType(int kind, Draft details) {
    static ArrowType of(int kind, @Nullable Object... details) {
      return new ArrowType(kind, new Draft(details));
    }
  }

  private static ArrowType typeOf(Type type) {
    int unit = LeafTypes.storedScale(type) / DIGITS_A_UNIT;
    return switch (type.kind()) {
      case NULL -> ArrowType.of(NULL);
      case TEXT, STRING, JSON -> ArrowType.of(STRING);
      case BINARY -> type.size() == 0 ? ArrowType.of(BINARY) : ArrowType.of(FIXED, type.size());
      case UUID -> ArrowType.of(FIXED, 16);
      case INTERVAL -> ArrowType.of(FIXED, 12);
      case BOOLEAN -> ArrowType.of(BOOLEAN);
      case INTEGER, MONTHS -> ArrowType.of(INT, LeafTypes.bits(type), 1);
      case UNSIGNED -> ArrowType.of(INT, LeafTypes.bits(type), 0);
      case DECIMAL -> {
        int digits = Math.max(type.size(), type.scale());
        yield ArrowType.of(DECIMAL, digits, type.scale(), digits > 38 ? 256 : 128);
      }
      case HALF -> ArrowType.of(FLOATING, 0);
      case FLOAT -> ArrowType.of(FLOATING, 1);
      case DOUBLE -> ArrowType.of(FLOATING, 2);
      case DATE -> ArrowType.of(DATE, 0);
      case TIME -> ArrowType.of(TIME, unit, unit == MILLISECONDS ? Integer.SIZE : Long.SIZE);
      case TIMESTAMP ->
          type.size() > Long.SIZE
              ? ArrowType.of(TIMESTAMP, NANOSECONDS)
              : ArrowType.of(TIMESTAMP, unit, type.utc() ? zoneOf(type) : null);
      case DURATION -> ArrowType.of(DURATION, unit);
      case LIST -> ArrowType.of(LIST);
      case MAP -> ArrowType.of(MAP);
      case STRUCT -> ArrowType.of(STRUCT);
    };
  }

  private static String zoneOf(Type instant) {
    String label = instant.label();
    return label.startsWith(ZONE_LABEL) ? label.substring(ZONE_LABEL.length()) : "UTC";
  }
}
