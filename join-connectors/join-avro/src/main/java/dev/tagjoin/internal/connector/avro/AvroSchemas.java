package dev.tagjoin.internal.connector.avro;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Looks into Avro's schemas, for tables and for sources and sinks of records alike. */
public final class AvroSchemas {
  /** Holds a field's name where Avro does not allow it. */
  public static final String TRUE_NAME = "tagjoin.name";

  private AvroSchemas() {}

  public static String columnName(Schema.Field field) {
    return requireNonNullElse(field.getProp(TRUE_NAME), field.name());
  }

  /** Unwraps a union that has only one member beside null, and leaves any other schema as it is. */
  public static Schema withoutNull(Schema schema) {
    if (!schema.isUnion() || schema.getTypes().size() != (schema.isNullable() ? 2 : 1)) {
      return schema;
    }
    return schema.getTypes().get(schema.getTypes().get(0).isNullable() ? 1 : 0);
  }

  /** Returns the first record that can contain itself, which no column can; null if none can. */
  public static @Nullable Schema recursiveRecord(Schema schema) {
    return recursiveRecord(schema, Set.of());
  }

  private static @Nullable Schema recursiveRecord(Schema schema, Set<String> enclosing) {
    Set<String> around = enclosing;
    if (schema.getType() == Schema.Type.RECORD) {
      if (enclosing.contains(schema.getFullName())) {
        return schema;
      }
      around = Sets.union(enclosing, Set.of(schema.getFullName()));
    }
    for (Schema part : partsOf(schema)) {
      Schema found = recursiveRecord(part, around);
      if (found != null) {
        return found;
      }
    }
    return null;
  }

  private static List<Schema> partsOf(Schema schema) {
    return switch (schema.getType()) {
      case ARRAY -> List.of(schema.getElementType());
      case MAP -> List.of(schema.getValueType());
      case UNION -> schema.getTypes();
      case RECORD -> schema.getFields().stream().map(Schema.Field::schema).toList();
      default -> List.of();
    };
  }
}
