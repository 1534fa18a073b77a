package dev.tagjoin.internal.object.avro;

import static dev.tagjoin.internal.connector.avro.AvroSchemas.columnName;
import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.tagjoin.internal.connector.avro.AvroSchemas;
import dev.tagjoin.internal.object.SchemaTranslator;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.JavaTypes;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Type.Kind;
import dev.tagjoin.result.InvalidJoinException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Translates between columns and Avro's schemas. What Avro cannot say goes into properties, so a
 * sink with a source's schema writes the source's names and types.
 */
public final class AvroTypes {

  private static final String TYPE = "tagjoin.type";
  private static final String KEY = "tagjoin.key";
  private static final String LOGICAL = "logicalType";
  private static final List<String> UNITS = List.of("millis", "micros", "nanos");
  private static final String ROW = "SourceRow";
  private static final String SPACE = "dev.tagjoin";

  private AvroTypes() {}

  /** Lets a source of a table in any format tell its schema in Avro's terms. */
  public static final class Translator implements SchemaTranslator {
    @Override
    public Schema schemaOf(List<Column> columns) {
      return row(columns);
    }
  }

  /** Spells a character that Avro forbids as {@code _x} and its code, as Iceberg does. */
  private static String fieldName(String column) {
    StringBuilder name = new StringBuilder();
    for (int i = 0; i < column.length(); i++) {
      char c = column.charAt(i);
      if (name.isEmpty() && Character.isDigit(c)) {
        name.append('_');
      }
      name.append(Character.isLetterOrDigit(c) || c == '_' ? c : "_x%X".formatted((int) c));
    }
    return name.isEmpty() ? "_" : name.toString();
  }

  /** Returns a field that remembers its column's name. */
  public static Schema.Field field(String name, String column, Schema type) {
    Schema.Field field = new Schema.Field(name, type);
    if (!name.equals(column)) {
      field.addProp(AvroSchemas.TRUE_NAME, column);
    }
    return field;
  }

  /** Finds a record's field by its own name or by its column's, or returns null. */
  public static Schema.@Nullable Field find(Schema record, String name) {
    Schema.Field field = record.getField(name);
    if (field != null) {
      return field;
    }
    for (Schema.Field other : record.getFields()) {
      if (name.equals(other.getProp(AvroSchemas.TRUE_NAME))) {
        return other;
      }
    }
    return record.getField(fieldName(name));
  }

  public static void requireRecord(Schema schema) {
    if (schema.getType() != Schema.Type.RECORD) {
      throw new InvalidJoinException("A sink's schema is a record, unlike " + schema + ".");
    }
  }

  /** Merges records, keeps the first field of each name, and lets every field be null. */
  public static Schema combine(String name, List<Schema> records) {
    Map<String, Schema.Field> fields = new LinkedHashMap<>();
    for (Schema record : records) {
      requireRecord(record);
      for (Schema.Field field : record.getFields()) {
        fields.putIfAbsent(
            field.name(), field(field.name(), columnName(field), orNull(field.schema())));
      }
    }
    return Schema.createRecord(name, null, null, false, List.copyOf(fields.values()));
  }

  private static Schema orNull(Schema type) {
    List<Schema> branches = new ArrayList<>(type.isUnion() ? type.getTypes() : List.of(type));
    branches.add(0, Schema.create(Schema.Type.NULL));
    return type.isNullable() ? type : Schema.createUnion(branches);
  }

  /** Returns the schema of a source's records. */
  public static Schema row(List<Column> columns) {
    return record(ROW, SPACE, columns);
  }

  public static Schema rowOf(List<Schema.Field> fields) {
    return Schema.createRecord(ROW, null, SPACE, false, fields);
  }

  // Text may repeat a column's name. The later ones then get a number.
  private static Schema record(String name, String space, List<Column> columns) {
    Set<String> taken = new HashSet<>();
    List<Schema.Field> fields = new ArrayList<>();
    for (Column column : columns) {
      String own = column.name();
      for (int number = 2; !taken.add(fieldName(own)); number++) {
        own = column.name() + "_" + number;
      }
      fields.add(
          field(
              fieldName(own),
              own,
              schema(new Column(own, column.type(), column.nullable()), space + "." + name)));
    }
    return Schema.createRecord(name, null, space, false, fields);
  }

  private static Schema schema(Column column, String space) {
    Type type = column.type();
    String name = fieldName(column.name());
    String inner = space + "." + name;
    Schema schema =
        switch (type.kind()) {
          case STRUCT -> record(name, space, type.children());
          case LIST -> Schema.createArray(schema(type.children().get(0), inner));
          case MAP -> Schema.createMap(schema(type.children().get(1), inner));
          default -> simple(type, name, space);
        };
    if (type.kind() == Kind.MAP && !type.children().get(0).type().equals(Type.STRING)) {
      schema.addProp(KEY, schema(type.children().get(0), inner).toString());
    } else if (type.children().isEmpty() && !isPlainText(type) && !type.equals(meaning(schema))) {
      schema.addProp(
          TYPE,
          "%s %s %s %s %s"
              .formatted(type.kind(), type.size(), type.scale(), type.utc(), type.label())
              .strip());
    }
    return column.nullable() || type.kind() == Kind.NULL ? orNull(schema) : schema;
  }

  private static boolean isPlainText(Type type) {
    return type.kind() == Kind.TEXT || type.kind() == Kind.NULL;
  }

  private static Schema simple(Type type, String name, String space) {
    int bits = JavaTypes.signedBits(type);
    return switch (type.kind()) {
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case HALF, FLOAT -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case INTEGER, UNSIGNED ->
          bits > Long.SIZE
              ? decimal(20, 0)
              : Schema.create(bits > Integer.SIZE ? Schema.Type.LONG : Schema.Type.INT);
      case DECIMAL -> decimal(type.size(), type.scale());
      case BINARY ->
          type.size() == 0
              ? Schema.create(Schema.Type.BYTES)
              : Schema.createFixed(name, null, space, type.size());
      case INTERVAL -> Schema.createFixed(name, null, space, 12);
      case DURATION -> Schema.create(Schema.Type.LONG);
      case MONTHS -> Schema.create(Schema.Type.INT);
      case UUID -> LogicalTypes.uuid().addToSchema(Schema.create(Schema.Type.STRING));
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TIME, TIMESTAMP -> time(type);
      default -> Schema.create(Schema.Type.STRING);
    };
  }

  private static Schema decimal(int digits, int scale) {
    return LogicalTypes.decimal(digits, scale).addToSchema(Schema.create(Schema.Type.BYTES));
  }

  private static Schema time(Type type) {
    String stamp = type.utc() ? "timestamp-" : "local-timestamp-";
    String logical =
        (type.kind() == Kind.TIME ? "time-" : stamp)
            + (type.size() > Long.SIZE ? "micros" : UNITS.get(Math.max(0, type.scale() - 1) / 3));
    Schema schema =
        Schema.create(logical.equals("time-millis") ? Schema.Type.INT : Schema.Type.LONG);
    schema.addProp(LOGICAL, logical);
    return new Schema.Parser().parse(schema.toString());
  }

  /** Returns whether Avro alone would misread a file that was written by this schema. */
  public static boolean hasProperties(Schema schema) {
    return Stream.of(AvroSchemas.TRUE_NAME, TYPE, KEY).anyMatch(schema.toString()::contains);
  }

  public static Schema keyOf(Schema map) {
    String key = map.getProp(KEY);
    return key == null ? Schema.create(Schema.Type.STRING) : new Schema.Parser().parse(key);
  }

  /** Returns the column that stores such values, or null if no column type describes a part. */
  public static @Nullable Column column(String name, Schema whole) {
    Schema schema = AvroSchemas.withoutNull(whole);
    List<@Nullable Column> parts = new ArrayList<>();
    Kind kind = Kind.STRUCT;
    switch (schema.getType()) {
      case RECORD ->
          schema.getFields().forEach(field -> parts.add(column(columnName(field), field.schema())));
      case ARRAY -> {
        kind = Kind.LIST;
        parts.add(column("element", schema.getElementType()));
      }
      case MAP -> {
        kind = Kind.MAP;
        parts.add(column("key", keyOf(schema)));
        parts.add(column("value", schema.getValueType()));
      }
      default -> {
        Type type = stored(schema);
        return type == null ? null : new Column(name, type, whole.isNullable());
      }
    }
    return parts.contains(null)
        ? null
        : new Column(name, Type.nested(kind, parts), whole.isNullable());
  }

  /** Returns the type that a simple schema was made of, or else its {@link #meaning}. */
  public static @Nullable Type stored(Schema simple) {
    String stored = simple.getProp(TYPE);
    if (stored == null) {
      return meaning(simple);
    }
    List<String> words = Splitter.on(' ').limit(5).splitToList(stored);
    return new Type(
        Kind.valueOf(words.get(0)),
        Integer.parseInt(words.get(1)),
        Integer.parseInt(words.get(2)),
        Boolean.parseBoolean(words.get(3)),
        List.of(),
        requireNonNull(Iterables.get(words, 4, "")));
  }

  /** Returns what Avro takes a simple type for, or null if no column type is the same. */
  public static @Nullable Type meaning(Schema simple) {
    String logical = Objects.requireNonNullElse(simple.getProp(LOGICAL), "");
    boolean decimal = simple.getLogicalType() instanceof LogicalTypes.Decimal;
    return switch (simple.getType()) {
      case BOOLEAN -> Type.BOOLEAN;
      case FLOAT -> Type.of(Kind.FLOAT);
      case DOUBLE -> Type.DOUBLE;
      case STRING -> logical.equals("uuid") ? Type.of(Kind.UUID) : Type.STRING;
      case INT, LONG ->
          whole(logical, simple.getType() == Schema.Type.INT ? Integer.SIZE : Long.SIZE);
      case BYTES ->
          simple.getLogicalType() instanceof LogicalTypes.Decimal number
              ? Type.decimal(number.getPrecision(), number.getScale())
              : Type.of(Kind.BINARY);
      case FIXED ->
          decimal || logical.equals("uuid") ? null : Type.sized(Kind.BINARY, simple.getFixedSize());
      default -> null;
    };
  }

  private static Type whole(String logical, int bits) {
    int dash = logical.lastIndexOf('-');
    int unit = UNITS.indexOf(logical.substring(dash + 1));
    int scale = 3 + 3 * unit;
    return switch (unit < 0 ? logical : logical.substring(0, dash + 1)) {
      case "date" -> Type.DATE;
      case "time-" -> Type.time(Kind.TIME, scale, false);
      case "timestamp-" -> Type.time(Kind.TIMESTAMP, scale, true);
      case "local-timestamp-" -> Type.time(Kind.TIMESTAMP, scale, false);
      default -> Type.sized(Kind.INTEGER, bits);
    };
  }
}
