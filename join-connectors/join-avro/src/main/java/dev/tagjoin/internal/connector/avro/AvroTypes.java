package dev.tagjoin.internal.connector.avro;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.connector.format.FieldIds;
import dev.tagjoin.internal.connector.format.SparkTypes;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Type.Kind;
import java.util.List;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** The types of Avro's single values. An invalid logical type reads as the type that stores it. */
final class AvroTypes {
  /** The label of a local timestamp that is stored in Hive's way, as an instant in a named zone. */
  static final String HIVE_TIMESTAMP = "hive timestamp";

  /** Starts the label of an enum, before its schema. */
  static final String ENUM = "avro enum ";

  private static final int UUID_BYTES = 16;
  private static final int DURATION_BYTES = 12;
  private static final double DIGITS_PER_BIT = Math.log10(2);

  private AvroTypes() {}

  private static String logical(Schema schema) {
    return requireNonNullElse(schema.getProp(WrittenSchema.LOGICAL), "");
  }

  static boolean isPlainTimestamp(Schema schema) {
    return logical(schema).startsWith("timestamp-");
  }

  static Type ofWhole(Schema schema, WriterClock clock) {
    String logical = logical(schema);
    boolean isInt = schema.getType() == Schema.Type.INT;
    int bits = isInt ? Integer.SIZE : Long.SIZE;
    if (isInt && logical.equals("date")) {
      return Type.DATE;
    }
    if (!logical.matches(
        isInt ? "time-millis" : "time-micros|(local-)?timestamp-(millis|micros|nanos)")) {
      return SparkTypes.intervalOr(
          Type.sized(Kind.INTEGER, bits), schema.getProp(SparkTypes.ATTRIBUTE));
    }
    boolean byHive = clock.reckoning() != WriterClock.Reckoning.INSTANT && isPlainTimestamp(schema);
    boolean utc =
        schema.getObjectProp(WrittenSchema.UTC) instanceof Boolean stated
            ? stated
            : isPlainTimestamp(schema) && !byHive;
    return new Type(
        logical.startsWith("time-") ? Kind.TIME : Kind.TIMESTAMP,
        bits,
        logical.endsWith("millis") ? 3 : logical.endsWith("micros") ? 6 : 9,
        utc,
        List.of(),
        byHive && !utc ? HIVE_TIMESTAMP : "");
  }

  static Type ofBytes(Schema schema) {
    String logical = logical(schema);
    if (schema.getType() == Schema.Type.STRING) {
      return logical.equals("uuid")
          ? Type.of(Kind.UUID)
          : "JSON".equals(schema.getProp("sqlType")) ? Type.JSON : Type.STRING;
    }
    boolean isFixed = schema.getType() == Schema.Type.FIXED;
    int size = isFixed ? schema.getFixedSize() : 0;
    if (logical.equals("decimal")
        && schema.getObjectProp("precision") instanceof Integer digits
        && requireNonNullElse(schema.getObjectProp("scale"), 0) instanceof Integer scale
        && digits > 0
        && scale >= 0
        && scale <= digits
        && (!isFixed || digits <= DIGITS_PER_BIT * (Byte.SIZE * (double) size - 1))) {
      return Type.decimal(digits, scale);
    }
    if (logical.equals("uuid") && size == UUID_BYTES) {
      return Type.of(Kind.UUID);
    }
    return logical.equals("duration") && size == DURATION_BYTES
        ? Type.of(Kind.INTERVAL)
        : Type.sized(Kind.BINARY, size);
  }

  static Type ofEnum(Schema schema) {
    return Type.STRING.labelled(ENUM + schema);
  }

  /** The ids that Iceberg stores, for a value with this id and for its parts. */
  static FieldIds fieldIds(@Nullable Object id, Schema nullable) {
    Schema schema = AvroSchemas.withoutNull(nullable);
    List<FieldIds> parts =
        switch (schema.getType()) {
          case RECORD ->
              schema.getFields().stream()
                  .map(field -> fieldIds(field.getObjectProp("field-id"), field.schema()))
                  .toList();
          case ARRAY -> {
            FieldIds element =
                fieldIds(schema.getObjectProp("element-id"), schema.getElementType());
            yield logical(schema).equals("map") ? element.children() : List.of(element);
          }
          case MAP ->
              List.of(
                  fieldIds(schema.getObjectProp("key-id"), Schema.create(Schema.Type.STRING)),
                  fieldIds(schema.getObjectProp("value-id"), schema.getValueType()));
          default -> List.of();
        };
    return FieldIds.of(id instanceof Integer number ? number : null, parts);
  }
}
