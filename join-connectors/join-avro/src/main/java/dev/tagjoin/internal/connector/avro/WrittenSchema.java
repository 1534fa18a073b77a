package dev.tagjoin.internal.connector.avro;

import dev.tagjoin.internal.connector.format.FormatLimits;
import dev.tagjoin.internal.connector.format.SparkTypes;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Type.Kind;
import dev.tagjoin.internal.type.Widening;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.apache.avro.JsonProperties;
import org.apache.avro.Schema;
import org.apache.avro.SchemaParseException;

/** Builds the Avro schema of a result. {@link CellEncoder} writes its values. */
final class WrittenSchema {
  /** As Iceberg says whether a time is in UTC. */
  static final String UTC = "adjust-to-utc";

  static final String LOGICAL = "logicalType";

  private int namedTypes;
  private String column = "";
  private boolean forHive;
  private final Map<String, Schema> enums = new HashMap<>();

  Schema of(TableSchema schema) {
    forHive = schema.columns().stream().anyMatch(WrittenSchema::hasHiveTimestamp);
    return record(schema.columns(), true);
  }

  /** Whether a value is written as a union of null and its type. */
  private static boolean isOptional(Column column) {
    return column.nullable() && column.type().kind() != Kind.NULL;
  }

  /** Avro's own maps have strings as keys. Others are lists of entries, as in Iceberg. */
  private static boolean hasStringKeys(Type map) {
    return map.children().get(0).type().kind() == Kind.STRING;
  }

  /** The scale in which a value is stored. */
  static int scaleOf(Type type) {
    return switch (type.kind()) {
      case TIME -> type.scale() <= 3 ? 3 : 6;
      case TIMESTAMP -> type.scale() <= 3 ? 3 : type.scale() <= 6 ? 6 : 9;
      case DURATION -> SparkTypes.SCALE;
      default -> type.scale();
    };
  }

  /** Whether the header must name a zone, which makes a plain timestamp a local one. */
  static boolean hasHiveTimestamp(Column column) {
    return column
        .type()
        .hasPart(type -> !type.utc() && type.label().equals(AvroTypes.HIVE_TIMESTAMP));
  }

  private Schema record(List<Column> columns, boolean isRow) {
    // Spark takes columns whose names differ only in case for one.
    UnaryOperator<String> spelling = isRow ? ColumnNames::caseless : name -> name;
    Set<String> taken = new HashSet<>();
    columns.forEach(field -> taken.add(spelling.apply(field.name())));
    Set<String> seen = new HashSet<>();
    List<Schema.Field> fields = new ArrayList<>();
    for (Column source : columns) {
      column = isRow ? source.name() : column;
      String allowed = source.name().replaceAll("\\W", "_").replaceFirst("^(?=\\d|$)", "_");
      boolean renamed = !seen.add(spelling.apply(source.name())) || !allowed.equals(source.name());
      String name = allowed;
      for (int number = 2; renamed && !taken.add(spelling.apply(name)); number++) {
        name = allowed + "_" + number;
      }
      Schema.Field field =
          new Schema.Field(
              name, of(source), null, isOptional(source) ? JsonProperties.NULL_VALUE : null);
      if (renamed) {
        field.addProp(AvroSchemas.TRUE_NAME, source.name());
      }
      fields.add(field);
    }
    return Schema.createRecord(isRow ? "Row" : "Struct" + ++namedTypes, null, null, false, fields);
  }

  private Schema of(Column child) {
    Schema value = of(child.type());
    return isOptional(child) ? Schema.createUnion(Schema.create(Schema.Type.NULL), value) : value;
  }

  private Schema of(Type type) {
    return switch (type.kind()) {
      case NULL -> Schema.create(Schema.Type.NULL);
      case TEXT, STRING -> string(type.label());
      case JSON -> with(Schema.create(Schema.Type.STRING), "sqlType", "JSON");
      case BINARY -> type.size() == 0 ? Schema.create(Schema.Type.BYTES) : fixed(type.size());
      case UUID -> logical(Schema.Type.STRING, "uuid");
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case INTEGER ->
          Schema.create(type.size() <= Integer.SIZE ? Schema.Type.INT : Schema.Type.LONG);
      case UNSIGNED -> of(Widening.signed(type));
      case DECIMAL -> {
        if (type.scale() < 0 || type.scale() > type.size()) {
          throw FormatLimits.type(AvroFormat.NAME, column, type);
        }
        Schema decimal = logical(Schema.Type.BYTES, "decimal");
        yield with(with(decimal, "precision", type.size()), "scale", type.scale());
      }
      case HALF, FLOAT -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case DATE -> logical(Schema.Type.INT, "date");
      case TIME -> {
        Schema time =
            logical(scaleOf(type) == 3 ? Schema.Type.INT : Schema.Type.LONG, "time-" + unit(type));
        yield type.utc() ? with(time, UTC, true) : time;
      }
      case TIMESTAMP -> timestamp(type);
      case DURATION ->
          with(Schema.create(Schema.Type.LONG), SparkTypes.ATTRIBUTE, SparkTypes.nameOf(type));
      case MONTHS ->
          with(Schema.create(Schema.Type.INT), SparkTypes.ATTRIBUTE, SparkTypes.nameOf(type));
      case INTERVAL -> with(fixed(12), LOGICAL, "duration");
      case LIST -> Schema.createArray(of(type.children().get(0)));
      case MAP ->
          hasStringKeys(type)
              ? Schema.createMap(of(type.children().get(1)))
              : with(Schema.createArray(record(type.children(), false)), LOGICAL, "map");
      case STRUCT -> record(type.children(), false);
    };
  }

  private Schema timestamp(Type type) {
    boolean plain = type.utc() || type.label().equals(AvroTypes.HIVE_TIMESTAMP);
    Schema stored = logical(Schema.Type.LONG, (plain ? "" : "local-") + "timestamp-" + unit(type));
    return forHive && type.utc() ? with(stored, UTC, true) : stored;
  }

  /** An enum stays one, unless its name is that of another type. */
  private Schema string(String label) {
    if (label.startsWith(AvroTypes.ENUM)) {
      try {
        Schema own = new Schema.Parser().parse(label.substring(AvroTypes.ENUM.length()));
        if (!own.getName().matches("Row|(Struct|Fixed)\\d+")
            && enums.computeIfAbsent(own.getFullName(), name -> own).equals(own)) {
          return own;
        }
      } catch (SchemaParseException e) {
        // Readers take symbols that a writer refuses.
      }
    }
    return Schema.create(Schema.Type.STRING);
  }

  private static String unit(Type time) {
    return List.of("millis", "micros", "nanos").get(scaleOf(time) / 3 - 1);
  }

  private Schema fixed(int size) {
    return Schema.createFixed("Fixed" + ++namedTypes, null, null, size);
  }

  private static Schema logical(Schema.Type stored, String name) {
    return with(Schema.create(stored), LOGICAL, name);
  }

  private static Schema with(Schema schema, String property, Object value) {
    schema.addProp(property, value);
    return schema;
  }
}
