package dev.tagjoin.internal.connector.avro;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Interner;
import com.google.common.collect.Interners;
import com.google.common.collect.Streams;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileConstants;
import org.apache.hadoop.conf.Configuration;

/**
 * How a table's Avro files are stored: their codec, their schema as their writer spelled it, and
 * the other entries of their headers. Where files differ, the newest wins.
 *
 * @param parts the newest first
 */
record AvroForm(List<AvroHeader> parts, Spelling spelling) implements StoredForm {
  static AvroForm of(StoredForm.Source table, Configuration conf) throws IOException {
    Interner<AvroHeader> known = Interners.newStrongInterner();
    return new AvroForm(
        Parallel.map(table.files(), file -> known.intern(AvroHeader.read(file.file(), conf)))
            .stream()
            .distinct()
            .toList(),
        requireNonNull(((AvroTableFile) table.files().get(0)).spelling()));
  }

  /** The header of files with these columns, or a refusal if they would not be read back so. */
  AvroHeader header(TableSchema schema) {
    Map<String, String> entries = new LinkedHashMap<>();
    parts.forEach(part -> part.entries().forEach(entries::putIfAbsent));
    if (schema.columns().stream().anyMatch(column -> column.type().hasPart(Type::isPointInTime))) {
      WriterClock.makeProleptic(entries);
    }
    WriterClock clock = WriterClock.of(entries);
    for (Column column : schema.columns()) {
      if (WrittenSchema.hasHiveTimestamp(column)
          && !parts.stream().allMatch(part -> WriterClock.of(part.entries()).isUtc())) {
        throw StoredForm.refusal(
            "Hive wrote its column %q in another zone than UTC, in which tagjoin writes Avro",
            column.name());
      }
    }
    AvroHeader header = new AvroHeader(entries).with(DataFileConstants.CODEC, parts.get(0).codec());
    Type row = Type.nested(Type.Kind.STRUCT, schema.columns());
    for (AvroHeader part : parts) {
      if (holds(CellDecoder.of(part.schema(), clock, Resolution.NONE).type(), row)) {
        return header.with(DataFileConstants.SCHEMA, part.schemaText());
      }
    }
    return header.with(DataFileConstants.SCHEMA, assemble(schema, clock));
  }

  /** Whether a stored type is the wanted one. An enum holds strings as far as its symbols go. */
  private static boolean holds(Type stored, Type wanted) {
    if (!stored.isNested()) {
      return stored.equals(wanted)
          || (stored.label().startsWith(AvroTypes.ENUM) && wanted.isText());
    }
    return stored.kind() == wanted.kind()
        && stored.children().size() == wanted.children().size()
        && Streams.zip(
                stored.children().stream(),
                wanted.children().stream(),
                (own, other) ->
                    own.name().equals(other.name())
                        && own.nullable() == other.nullable()
                        && holds(own.type(), other.type()))
            .allMatch(Boolean::booleanValue);
  }

  /** The newest part's record, with each field from the newest part that has it. */
  private String assemble(TableSchema schema, WriterClock clock) {
    List<Schema> records = parts.stream().map(AvroHeader::schema).toList();
    Schema newest = records.get(0);
    List<Schema.Field> usual = new WrittenSchema().of(schema).getFields();
    List<Schema.Field> fields = new ArrayList<>();
    for (Column column : schema.columns()) {
      List<Schema.Field> models =
          records.stream()
              .flatMap(record -> record.getFields().stream())
              .filter(field -> AvroSchemas.columnName(field).equals(column.name()))
              .toList();
      fields.add(field(column, models, usual.get(fields.size()), clock));
    }
    try {
      Schema record =
          Schema.createRecord(
              newest.getName(), newest.getDoc(), newest.getNamespace(), newest.isError(), fields);
      record.addAllProps(newest);
      newest.getAliases().forEach(record::addAlias);
      return record.toString();
    } catch (AvroRuntimeException e) {
      throw StoredForm.refusal(
          "the schemas of its parts do not make one (%s)",
          Display.clip(String.valueOf(e.getMessage())));
    }
  }

  private static Schema.Field field(
      Column column, List<Schema.Field> models, Schema.Field usual, WriterClock clock) {
    for (Schema.Field model : models) {
      if (holds(CellDecoder.of(model.schema(), clock, Resolution.NONE).type(), column.type())) {
        return new Schema.Field(model, column.nullable() ? orNull(model.schema()) : model.schema());
      }
    }
    if ((!models.isEmpty() && column.type().isNested()) || !readsBack(usual, column, clock)) {
      throw StoredForm.refusal(
          "none of its parts has the column %q in its present type", column.name());
    }
    Schema.Field model = models.isEmpty() ? usual : models.get(0);
    Schema.Field field =
        new Schema.Field(usual.name(), usual.schema(), model.doc(), usual.defaultVal());
    field.addAllProps(model);
    model.aliases().forEach(field::addAlias);
    return field;
  }

  /** A default is of a union's first type, so null goes last. */
  private static Schema orNull(Schema type) {
    List<Schema> branches = new ArrayList<>(type.isUnion() ? type.getTypes() : List.of(type));
    branches.add(Schema.create(Schema.Type.NULL));
    return type.isNullable() ? type : Schema.createUnion(branches);
  }

  /** Whether the kept header leaves a new field's times what they are, local or instants. */
  private static boolean readsBack(Schema.Field field, Column column, WriterClock clock) {
    return CellDecoder.of(field.schema(), clock, Resolution.NONE).type().utc()
        == column.type().utc();
  }
}
