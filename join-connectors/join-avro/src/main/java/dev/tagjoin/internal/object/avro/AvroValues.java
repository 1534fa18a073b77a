package dev.tagjoin.internal.object.avro;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tagjoin.internal.connector.avro.AvroSchemas;
import dev.tagjoin.internal.type.JavaWriter;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Layout;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAmount;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.avro.Conversion;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;
import org.apache.avro.data.TimeConversions;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * Copies records for the writers of Avro's and Parquet's libraries. It goes by name, where those go
 * by position.
 */
public final class AvroValues {
  /** Knows the Java classes of the logical types. */
  static final GenericData MODEL = model();

  private AvroValues() {}

  private static GenericData model() {
    GenericData model = new GenericData();
    // The fast reader would bypass the codec's way of reading strings.
    model.setFastReaderEnabled(false);
    List.of(
            new Conversions.DecimalConversion(),
            new Conversions.UUIDConversion(),
            new TimeConversions.DateConversion(),
            new TimeConversions.TimeMillisConversion(),
            new TimeConversions.TimeMicrosConversion(),
            new TimeConversions.TimestampMillisConversion(),
            new TimeConversions.TimestampMicrosConversion(),
            new TimeConversions.LocalTimestampMillisConversion(),
            new TimeConversions.LocalTimestampMicrosConversion())
        .forEach(model::addLogicalTypeConversion);
    return model;
  }

  /** Copies a record for any writer, with the underlying values of its logical types. */
  public static GenericRecord toStored(GenericRecord record, Schema schema) {
    return copyRecord(record, schema, AvroValues::underlying);
  }

  private static Object underlying(Object value, Schema type) {
    Object stored = value;
    if (value instanceof Temporal || value instanceof TemporalAmount) {
      stored = wholeOf(value, type);
    } else if (type.getLogicalType() != null) {
      LogicalType logical = type.getLogicalType();
      Conversion<?> conversion = MODEL.getConversionByClass(value.getClass(), logical);
      stored =
          conversion == null
              ? value
              : Conversions.convertToRawType(value, type, logical, conversion);
    }
    // Avro's writers would cut any other number down to size without a word.
    boolean loses =
        switch (type.getType()) {
          case INT -> !(stored instanceof Integer);
          case LONG -> !(stored instanceof Integer || stored instanceof Long);
          default -> false;
        };
    checkArgument(!loses, "a %s does not fit the type %s", value.getClass().getSimpleName(), type);
    return stored;
  }

  // Avro's own conversions would drop the digits that the unit lacks.
  private static Object wholeOf(Object time, Schema schema) {
    Type type = time instanceof Temporal ? AvroTypes.meaning(schema) : AvroTypes.stored(schema);
    if (type == null || type.layout() != Layout.WHOLE) {
      return time;
    }
    long whole = JavaWriter.toLong(type, time);
    return schema.getType() == Schema.Type.INT ? (Object) Math.toIntExact(whole) : (Object) whole;
  }

  /** Copies a record, and has {@code simple} convert each value that holds no others. */
  static GenericRecord copyRecord(
      GenericRecord record, Schema schema, BiFunction<Object, Schema, Object> simple) {
    GenericRecord copy = new GenericData.Record(schema);
    for (Schema.Field field : schema.getFields()) {
      try {
        copy.put(field.pos(), copy(record.get(field.name()), field.schema(), simple));
      } catch (RuntimeException e) {
        throw new IllegalArgumentException("field " + field.name() + ": " + e.getMessage(), e);
      }
    }
    return copy;
  }

  private static @Nullable Object copy(
      @Nullable Object value, Schema schema, BiFunction<Object, Schema, Object> simple) {
    if (value == null) {
      checkArgument(schema.isNullable(), "null does not fit the type %s", schema);
      return null;
    }
    Schema type = AvroSchemas.withoutNull(schema);
    return switch (type.getType()) {
      case UNION -> copy(value, type.getTypes().get(MODEL.resolveUnion(type, value)), simple);
      case RECORD -> copyRecord((GenericRecord) value, type, simple);
      case ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        ((Collection<?>) value)
            .forEach(item -> items.add(copy(item, type.getElementType(), simple)));
        yield items;
      }
      case MAP -> {
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        ((Map<?, ?>) value)
            .forEach(
                (key, item) ->
                    entries.put(key.toString(), copy(item, type.getValueType(), simple)));
        yield entries;
      }
      default -> simple.apply(value, type);
    };
  }
}
