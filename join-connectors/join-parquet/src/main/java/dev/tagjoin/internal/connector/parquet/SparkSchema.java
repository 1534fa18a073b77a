package dev.tagjoin.internal.connector.parquet;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.tagjoin.internal.connector.format.SparkTypes;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.JsonParts;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Spark's own schema in a footer, as JSON. Only there does it say that a number is an interval. It
 * also lets Spark read a file with types that it lacks, as the numbers or bytes that store them.
 */
final class SparkSchema {
  static final String KEY = "org.apache.spark.sql.parquet.row.metadata";

  private static final String LOCAL_TIME = "timestamp_ntz";

  /** For the names that lead to a field, its type's name. */
  private final Map<List<String>, String> names = new HashMap<>();

  private SparkSchema() {}

  /** Gives the columns the types that Parquet's own schema cannot express. */
  static List<Field> retype(List<Field> columns, String json) throws IOException {
    if (Stream.of("interval", LOCAL_TIME, SchemaReader.VARIANT).noneMatch(json::contains)) {
      return columns;
    }
    SparkSchema schema = new SparkSchema();
    try (JsonParser in = new JsonFactory().createParser(json)) {
      in.nextToken();
      schema.read(in, List.of());
    }
    return schema.retype(columns, List.of());
  }

  /** Reads a type, a struct's field, or an array of fields. */
  private void read(JsonParser in, List<String> path) throws IOException {
    if (in.currentToken() == JsonToken.START_ARRAY) {
      while (in.nextToken() != JsonToken.END_ARRAY) {
        read(in, path);
      }
      return;
    }
    if (in.currentToken() != JsonToken.START_OBJECT) {
      names.put(path, in.getText());
      return;
    }
    String name = null;
    for (String member = in.nextFieldName(); member != null; member = in.nextFieldName()) {
      in.nextToken();
      switch (member) {
        case "name" -> name = in.getText();
        case "type" -> read(in, name == null ? path : SchemaWriter.below(path, name));
        case "fields", "sqlType" -> read(in, path);
        case "elementType", "keyType", "valueType" ->
            read(in, SchemaWriter.below(path, member.replace("Type", "")));
        default -> in.skipChildren();
      }
    }
  }

  private List<Field> retype(List<Field> fields, List<String> parent) {
    return fields.stream()
        .map(f -> retype(f, SchemaWriter.below(parent, f.column().name())))
        .toList();
  }

  private Field retype(Field field, List<String> path) {
    String name = names.get(path);
    Type type = field.type();
    if (type.kind() == Type.Kind.STRUCT && SchemaReader.VARIANT.equals(name)) {
      return field.withType(type.labelled(SchemaReader.VARIANT));
    }
    if (type.equals(LeafTypes.INT96_INSTANT) && LOCAL_TIME.equals(name)) {
      return field.withType(LeafTypes.LOCAL_INT96);
    }
    return type.kind() == Type.Kind.INTEGER
        ? field.withType(SparkTypes.intervalOr(type, name))
        : field.withChildren(retype(field.children(), path));
  }

  /** Whether Spark would refuse the file, or take a type for another, by Parquet's schema alone. */
  static boolean isNeeded(SchemaWriter schema) {
    return schema.leaves.stream()
        .map(SchemaWriter.Leaf::type)
        .anyMatch(
            type ->
                switch (type.kind()) {
                  case DURATION, MONTHS, UUID, HALF, INTERVAL, TIME -> true;
                  case DECIMAL -> Math.max(type.size(), type.scale()) > Type.MAX_DIGITS;
                  case TIMESTAMP ->
                      type.size() > Long.SIZE
                          ? !type.utc() && schema.hiveZone() == null
                          : type.scale() > SparkTypes.SCALE;
                  default -> false;
                });
  }

  static String write(SchemaWriter schema) {
    return write(Type.nested(Type.Kind.STRUCT, schema.columns), schema.hiveZone());
  }

  private static String write(Type type, @Nullable HiveZone hive) {
    if (type.children().isEmpty() || SchemaReader.isVariant(type)) {
      return JsonParts.quote(nameOf(type, hive));
    }
    List<String> parts = new ArrayList<>();
    for (Column part : type.children()) {
      String own = write(part.type(), hive);
      parts.add(
          type.kind() == Type.Kind.STRUCT
              ? "{\"name\":%s,\"type\":%s,\"nullable\":true,\"metadata\":{}}"
                  .formatted(JsonParts.quote(part.name()), own)
              : own);
    }
    return switch (type.kind()) {
      case LIST ->
          "{\"type\":\"array\",\"elementType\":%s,\"containsNull\":true}".formatted(parts.get(0));
      case MAP ->
          "{\"type\":\"map\",\"keyType\":%s,\"valueType\":%s,\"valueContainsNull\":true}"
              .formatted(parts.get(0), parts.get(1));
      default -> "{\"type\":\"struct\",\"fields\":%s}".formatted(JsonParts.array(parts));
    };
  }

  private static String nameOf(Type type, @Nullable HiveZone hive) {
    return switch (type.kind()) {
      case TEXT, STRING, JSON -> "string";
      case BINARY, UUID, HALF, INTERVAL -> "binary";
      case BOOLEAN, FLOAT, DOUBLE, DATE -> Display.name(type.kind());
      case NULL -> "integer";
      case INTEGER -> wholeOf(LeafTypes.bits(type));
      case UNSIGNED -> wholeOf(2 * LeafTypes.bits(type));
      case DECIMAL -> {
        int digits = Math.max(type.size(), type.scale());
        yield digits > Type.MAX_DIGITS ? "binary" : "decimal(" + digits + "," + type.scale() + ")";
      }
      case TIME -> type.scale() <= 3 ? "integer" : "long";
      case TIMESTAMP -> {
        if (type.size() <= Long.SIZE && type.scale() > SparkTypes.SCALE) {
          yield "long";
        }
        yield type.utc() || (type.size() > Long.SIZE && hive != null) ? "timestamp" : LOCAL_TIME;
      }
      case DURATION ->
          LeafTypes.storedScale(type) == SparkTypes.SCALE ? SparkTypes.nameOf(type) : "long";
      case MONTHS -> SparkTypes.nameOf(type);
      case STRUCT, LIST, MAP -> SchemaReader.VARIANT;
    };
  }

  private static String wholeOf(int bits) {
    return switch (bits) {
      case Byte.SIZE -> "byte";
      case Short.SIZE -> "short";
      case Integer.SIZE -> "integer";
      case Long.SIZE -> "long";
      default -> "decimal(20,0)";
    };
  }
}
