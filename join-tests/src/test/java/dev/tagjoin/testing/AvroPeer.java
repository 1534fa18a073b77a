package dev.tagjoin.testing;

import com.google.common.collect.Maps;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/** Uses Avro's generic records. */
final class AvroPeer {
  private int records;

  private AvroPeer() {}

  static void write(Field row, List<? extends Map<String, ?>> rows, File file) throws IOException {
    Schema schema = new AvroPeer().schemaOf(row);
    try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
      out.setCodec(CodecFactory.deflateCodec(1)).setSyncInterval(2000).create(schema, file);
      for (Map<String, ?> values : rows) {
        out.append(datum(row, schema, values));
      }
    }
  }

  private Schema optional(Field field) {
    return Schema.createUnion(schemaOf(field), Schema.create(Schema.Type.NULL));
  }

  private Schema schemaOf(Field field) {
    return switch (field.sort()) {
      case SHORT -> Schema.create(Schema.Type.INT);
      case DECIMAL ->
          LogicalTypes.decimal(field.digits(), field.scale())
              .addToSchema(Schema.create(Schema.Type.BYTES));
      case DATE -> LogicalTypes.date().addToSchema(Schema.create(Schema.Type.INT));
      case TIMESTAMP -> marked(Schema.create(Schema.Type.LONG), "local-timestamp-nanos");
      case INSTANT -> LogicalTypes.timestampMicros().addToSchema(Schema.create(Schema.Type.LONG));
      case LIST -> Schema.createArray(optional(field.parts().get(0)));
      case MAP -> Schema.createMap(optional(field.parts().get(1)));
      case STRUCT -> {
        List<Schema.Field> fields = new ArrayList<>();
        for (Field part : field.parts()) {
          Schema.Field added = new Schema.Field("f" + fields.size(), optional(part));
          added.addProp("tagjoin.name", part.name());
          fields.add(added);
        }
        yield Schema.createRecord("r" + records++, null, null, false, fields);
      }
      default -> Schema.create(Schema.Type.valueOf(field.sort().name()));
    };
  }

  private static Schema marked(Schema schema, String logicalType) {
    schema.addProp("logicalType", logicalType);
    return schema;
  }

  private static @Nullable Object datum(Field field, Schema maybe, @Nullable Object value) {
    if (value == null) {
      return null;
    }
    Schema schema = maybe.isUnion() ? maybe.getTypes().get(0) : maybe;
    return switch (field.sort()) {
      case SHORT, INT -> ((BigDecimal) value).intValueExact();
      case LONG -> ((BigDecimal) value).longValueExact();
      case DECIMAL -> ByteBuffer.wrap(((BigDecimal) value).unscaledValue().toByteArray());
      case BYTES -> ByteBuffer.wrap(Base64.getDecoder().decode(value.toString()));
      case DATE -> (int) ((LocalDate) value).toEpochDay();
      case TIMESTAMP ->
          ChronoUnit.NANOS.between(
              Instant.EPOCH, ((LocalDateTime) value).toInstant(ZoneOffset.UTC));
      case INSTANT -> ChronoUnit.MICROS.between(Instant.EPOCH, (Instant) value);
      case LIST ->
          ((List<?>) value)
              .stream()
                  .map(item -> datum(field.parts().get(0), schema.getElementType(), item))
                  .toList();
      case MAP ->
          Maps.transformValues(
              (Map<?, ?>) value, item -> datum(field.parts().get(1), schema.getValueType(), item));
      case STRUCT -> {
        GenericRecord record = new GenericData.Record(schema);
        for (Schema.Field each : schema.getFields()) {
          Field part = field.parts().get(each.pos());
          record.put(each.pos(), datum(part, each.schema(), ((Map<?, ?>) value).get(part.name())));
        }
        yield record;
      }
      default -> value;
    };
  }

  static List<?> read(File file) throws IOException {
    List<@Nullable Object> rows = new ArrayList<>();
    try (DataFileReader<Object> in = new DataFileReader<>(file, new GenericDatumReader<>())) {
      in.forEach(record -> rows.add(plain(in.getSchema(), record)));
    }
    return rows;
  }

  private static @Nullable Object plain(Schema maybe, @Nullable Object datum) {
    if (datum == null) {
      return null;
    }
    Schema schema =
        maybe.isUnion()
            ? maybe.getTypes().get(GenericData.get().resolveUnion(maybe, datum))
            : maybe;
    Map<String, @Nullable Object> entries = new LinkedHashMap<>();
    String logical = schema.getProp("logicalType");
    return switch (logical == null ? schema.getType().getName() : logical) {
      case "string" -> datum.toString();
      case "bytes" -> ((ByteBuffer) datum).array();
      case "decimal" ->
          new BigDecimal(
              new BigInteger(((ByteBuffer) datum).array()),
              (Integer) schema.getObjectProp("scale"));
      case "date" -> LocalDate.ofEpochDay((Integer) datum);
      case "timestamp-micros" -> Instant.EPOCH.plus((Long) datum, ChronoUnit.MICROS);
      case "timestamp-nanos" -> Instant.EPOCH.plusNanos((Long) datum);
      case "local-timestamp-nanos" -> LocalDate.EPOCH.atStartOfDay().plusNanos((Long) datum);
      case "array" ->
          ((List<?>) datum).stream().map(item -> plain(schema.getElementType(), item)).toList();
      case "map" -> {
        if (datum instanceof Map<?, ?> map) {
          map.forEach(
              (key, item) -> entries.put(key.toString(), plain(schema.getValueType(), item)));
        } else {
          for (Object item : (List<?>) datum) {
            GenericRecord entry = (GenericRecord) item;
            entries.put(
                entry.get(0).toString(),
                plain(entry.getSchema().getFields().get(1).schema(), entry.get(1)));
          }
        }
        yield entries;
      }
      case "record" -> {
        for (Schema.Field field : schema.getFields()) {
          entries.put(
              Objects.requireNonNullElse(field.getProp("tagjoin.name"), field.name()),
              plain(field.schema(), ((GenericRecord) datum).get(field.pos())));
        }
        yield entries;
      }
      default -> datum;
    };
  }
}
