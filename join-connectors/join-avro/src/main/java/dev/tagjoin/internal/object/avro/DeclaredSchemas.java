package dev.tagjoin.internal.object.avro;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Joiner;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.avro.AvroSchemas;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** The Avro schemas that a source's files declare, and the fields on which they agree. */
final class DeclaredSchemas {
  private final String source;

  /** Maps each schema to the first file that has it. */
  private final Map<Schema, String> files = new LinkedHashMap<>();

  DeclaredSchemas(
      String source,
      RecordFiles library,
      List<InputFile> all,
      List<String> named,
      Configuration conf)
      throws IOException {
    this.source = source;
    List<Schema> schemas =
        Parallel.map(
            all,
            file -> {
              try {
                return library.schema(file, named, conf);
              } catch (IOException | RuntimeException e) {
                throw refusal(
                    Message.of(
                        "In %s, %s cannot be read: %t",
                        source, file.shown(), requireNonNullElse(e.getMessage(), e.toString())),
                    e);
              }
            });
    for (int index = 0; index < all.size(); index++) {
      files.putIfAbsent(schemas.get(index), all.get(index).shown());
    }
  }

  static InvalidJoinException refusal(String message, Exception cause) {
    InvalidJoinException refusal = new InvalidJoinException(message);
    refusal.addSuppressed(cause);
    return refusal;
  }

  boolean isRecursive() {
    return files.keySet().stream().anyMatch(schema -> AvroSchemas.recursiveRecord(schema) != null);
  }

  /** Returns the column that a field of this name stands for. */
  String columnOf(String field) {
    return files.keySet().stream()
        .map(schema -> schema.getField(field))
        .filter(Objects::nonNull)
        .map(AvroSchemas::columnName)
        .findFirst()
        .orElse(field);
  }

  /** Returns a column's field, unless a file lacks it or differs in more than allowing null. */
  Schema.@Nullable Field agreed(String column) {
    Schema.Field common = null;
    for (Schema schema : files.keySet()) {
      Schema.Field own = AvroTypes.find(schema, column);
      if (own == null || (common != null && !isAlike(common.schema(), own.schema()))) {
        return null;
      }
      common = common == null || own.schema().isNullable() ? own : common;
    }
    return common == null
        ? null
        : AvroTypes.field(common.name(), AvroSchemas.columnName(common), common.schema());
  }

  // Writers differ in the hints that they put on text.
  private static boolean isAlike(Schema one, Schema other) {
    Schema first = AvroSchemas.withoutNull(one);
    Schema second = AvroSchemas.withoutNull(other);
    return first.equals(second)
        || (first.getType() == Schema.Type.STRING
            && second.getType() == Schema.Type.STRING
            && Objects.equals(first.getLogicalType(), second.getLogicalType()));
  }

  /** Returns the record of the named columns, or of all, and refuses files that disagree. */
  Schema requireAgreed(List<String> named) {
    Stream<String> all =
        files.keySet().stream()
            .flatMap(schema -> schema.getFields().stream())
            .map(Schema.Field::name);
    List<Schema.Field> fields = new ArrayList<>();
    for (String column : (named.isEmpty() ? all : named.stream()).distinct().toList()) {
      Schema.Field field = agreed(column);
      if (field != null) {
        fields.add(field);
      } else if (!files.isEmpty()) {
        throw Arguments.invalid(
            "In %s, the column %q is %s. Give it one type in all parts, or name only the others.",
            source, column, describe(column));
      }
    }
    return AvroTypes.rowOf(fields);
  }

  private String describe(String column) {
    Map<String, String> byType = new LinkedHashMap<>();
    files.forEach(
        (schema, file) -> {
          Schema.Field own = AvroTypes.find(schema, column);
          byType.putIfAbsent(
              own == null ? "missing" : Display.plain(own.schema().toString()), file);
        });
    return Joiner.on(", but ").withKeyValueSeparator(" in ").join(byType);
  }
}
