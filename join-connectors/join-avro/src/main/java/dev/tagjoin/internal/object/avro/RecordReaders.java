package dev.tagjoin.internal.object.avro;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.avro.AvroSchemas;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.JavaReader;
import dev.tagjoin.internal.type.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;

/** Gives cells the shapes that an Avro schema names: records, enums, unions and fixed bytes. */
final class RecordReaders {
  private RecordReaders() {}

  /** Returns a reader for each field of a record that stores these columns. */
  static JavaReader[] readersOf(List<Column> columns, Schema record) {
    JavaReader[] readers = new JavaReader[columns.size()];
    Arrays.setAll(
        readers,
        index -> readerOf(columns.get(index).type(), record.getFields().get(index).schema()));
    return readers;
  }

  private static JavaReader readerOf(Type type, Schema nullable) {
    Schema schema = AvroSchemas.withoutNull(nullable);
    List<Column> parts = type.children();
    return switch (schema.getType()) {
      case RECORD -> ofRecord(schema, readersOf(parts, schema));
      case ARRAY ->
          type.kind() == Type.Kind.MAP
              ? entries(parts, schema.getElementType())
              : JavaReader.ofList(readerOf(parts.get(0).type(), schema.getElementType()));
      case MAP ->
          JavaReader.ofMap(
              readerOf(parts.get(0).type(), AvroTypes.keyOf(schema)),
              readerOf(parts.get(1).type(), schema.getValueType()));
      case UNION -> parts.isEmpty() ? JavaReader.of(type) : member(parts, schema);
      case ENUM -> cell -> new GenericData.EnumSymbol(schema, cell.text());
      case FIXED ->
          type.kind() == Type.Kind.BINARY || type.kind() == Type.Kind.INTERVAL
              ? cell -> new GenericData.Fixed(schema, cell.copy())
              : JavaReader.of(type);
      default -> {
        // Where the file's own schema calls a span a number, a sink with that schema takes a
        // number.
        Type stated = AvroTypes.stored(schema);
        yield JavaReader.of(stated != null && stated.kind() == Type.Kind.INTEGER ? stated : type);
      }
    };
  }

  /** Returns what makes empty records of a schema. */
  static Supplier<GenericRecord> recordsOf(Schema schema) {
    boolean renamed =
        schema.getFields().stream()
            .anyMatch(field -> !AvroSchemas.columnName(field).equals(field.name()));
    return () -> renamed ? new RenamedRecord(schema) : new GenericData.Record(schema);
  }

  private static JavaReader ofRecord(Schema schema, JavaReader[] fields) {
    Supplier<GenericRecord> records = recordsOf(schema);
    return cell -> {
      GenericRecord record = records.get();
      Slice view = new Slice();
      for (int field = 0; field < fields.length; field++) {
        record.put(field, fields[field].take(cell, view));
      }
      return record;
    };
  }

  /** Reads a map that the file declares as a list of records with a key and a value. */
  private static JavaReader entries(List<Column> parts, Schema nullable) {
    Schema entry = AvroSchemas.withoutNull(nullable);
    JavaReader[] fields = readersOf(parts, entry);
    return cell -> {
      List<GenericRecord> entries = new ArrayList<>();
      Slice view = new Slice();
      while (cell.length > 0) {
        GenericRecord pair = new GenericData.Record(entry);
        pair.put(0, fields[0].take(cell, view));
        pair.put(1, fields[1].take(cell, view));
        entries.add(pair);
      }
      return entries;
    };
  }

  /** The scan gives a union as a struct with a field for each member, of which one is set. */
  private static JavaReader member(List<Column> parts, Schema union) {
    List<Schema> members =
        union.getTypes().stream().filter(branch -> !branch.isNullable()).toList();
    JavaReader[] readers = new JavaReader[members.size()];
    Arrays.setAll(readers, index -> readerOf(parts.get(index).type(), members.get(index)));
    return cell -> {
      Slice view = new Slice();
      Object value = null;
      for (int index = 0; value == null; index++) {
        value = readers[index].take(cell, view);
      }
      return value;
    };
  }

  /** A record that also answers to the columns' own names, which Avro does not allow. */
  private static final class RenamedRecord extends GenericData.Record {
    RenamedRecord(Schema schema) {
      super(schema);
    }

    @Override
    public Object get(String name) {
      return super.get(known(name));
    }

    @Override
    public void put(String name, Object value) {
      super.put(known(name), value);
    }

    @Override
    public boolean hasField(String name) {
      return AvroTypes.find(getSchema(), name) != null;
    }

    private String known(String name) {
      Schema.Field field = AvroTypes.find(getSchema(), name);
      return field == null ? name : field.name();
    }
  }
}
