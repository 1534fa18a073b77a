package dev.tagjoin.internal.connector.avro;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Bytes;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * What the other parts of a table say about one part's record, by Avro's rules: a field that they
 * know by an alias gets their name, and one that it lacks gets their default.
 *
 * @param names the new names of fields
 * @param inner the resolution of the record in a field, by the field's stored name
 */
record Resolution(Map<String, String> names, List<Default> defaults, Map<String, Resolution> inner)
    implements Serializable {
  static final Resolution NONE = new Resolution(Map.of(), List.of(), Map.of());

  /** A field with the same value in every row, as a framed cell. */
  record Default(Column column, List<Byte> framed) implements Serializable {
    Vector vector() {
      return DictionaryVector.constant(
          column.type().layout(), Cells.framed(Bytes.toArray(framed), 0, new Slice()));
    }
  }

  /** The {@code parts} are the schemas in the same place of all parts, the newest first. */
  static Resolution of(Schema own, List<Schema> parts) throws IOException {
    Schema record = recordIn(own);
    if (record == null || parts.size() < 2) {
      return NONE;
    }
    List<Schema> records =
        parts.stream().map(Resolution::recordIn).filter(Objects::nonNull).toList();
    Map<String, String> renames = renames(records);
    Map<String, List<Schema.Field>> twins = new LinkedHashMap<>();
    for (Schema part : records) {
      for (Schema.Field field : part.getFields()) {
        twins.computeIfAbsent(latest(field, part, renames), any -> new ArrayList<>()).add(field);
      }
    }
    Map<String, String> names = new HashMap<>();
    Map<String, Resolution> inner = new HashMap<>();
    for (Schema.Field field : record.getFields()) {
      String name = latest(field, record, renames);
      List<Schema.Field> same = requireNonNullElse(twins.remove(name), List.of(field));
      same.stream()
          .filter(twin -> twin.name().equals(name) && !name.equals(field.name()))
          .findFirst()
          .ifPresent(twin -> names.put(field.name(), AvroSchemas.columnName(twin)));
      Resolution within = of(field.schema(), same.stream().map(Schema.Field::schema).toList());
      if (!within.equals(NONE)) {
        inner.put(field.name(), within);
      }
    }
    List<Default> defaults = new ArrayList<>();
    for (List<Schema.Field> lacking : twins.values()) {
      Default value = defaultOf(lacking);
      if (value != null) {
        defaults.add(value);
      }
    }
    return new Resolution(names, defaults, inner);
  }

  private static Map<String, String> renames(List<Schema> records) {
    Map<String, String> renames = new HashMap<>();
    for (Schema part : records) {
      for (Schema.Field field : part.getFields()) {
        for (String alias : field.aliases()) {
          // Of two parts that name each other, the newer decides.
          if (part.getField(alias) == null && !follow(field.name(), renames).equals(alias)) {
            renames.putIfAbsent(alias, field.name());
          }
        }
      }
    }
    return renames;
  }

  private static String follow(String name, Map<String, String> renames) {
    String next = renames.get(name);
    return next == null ? name : follow(next, renames);
  }

  private static String latest(Schema.Field field, Schema record, Map<String, String> renames) {
    String name = follow(field.name(), renames);
    return record.getField(name) == null ? name : field.name();
  }

  private static @Nullable Schema recordIn(Schema nullable) {
    Schema schema = AvroSchemas.withoutNull(nullable);
    return switch (schema.getType()) {
      case RECORD -> schema;
      case ARRAY -> recordIn(schema.getElementType());
      case MAP -> recordIn(schema.getValueType());
      default -> null;
    };
  }

  private static @Nullable Default defaultOf(List<Schema.Field> twins) throws IOException {
    Schema.Field field =
        twins.stream().filter(Schema.Field::hasDefaultValue).findFirst().orElse(null);
    if (field == null) {
      return null;
    }
    ByteBuilder encoded = new ByteBuilder();
    try {
      BinaryEncoder encoder = EncoderFactory.get().directBinaryEncoder(encoded, null);
      new GenericDatumWriter<>(field.schema())
          .write(new GenericData().getDefaultValue(field), encoder);
    } catch (AvroRuntimeException | NullPointerException | ClassCastException invalid) {
      // Old writers did not check that a default has its field's type.
      return null;
    }
    CellDecoder decoder = CellDecoder.of(field.schema(), WriterClock.of(Map.of()), NONE);
    ByteBuilder cell = new ByteBuilder();
    decoder.framed(new BlockInput().use(encoded.array(), 0, encoded.length()), cell);
    return new Default(
        decoder.named(AvroSchemas.columnName(field)), Bytes.asList(cell.toByteArray()));
  }

  Resolution within(Schema.Field field) {
    return inner.getOrDefault(field.name(), NONE);
  }
}
