package dev.tagjoin.internal.object.avro;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.type.JavaReader;
import dev.tagjoin.internal.vector.CopiedRows;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericRecord;
import org.jspecify.annotations.Nullable;

/**
 * A generic record that makes a value only when it is asked for, so that a filter or an extractor
 * pays for the fields that it reads.
 */
final class LazyRecord implements GenericRecord {
  private final Schema schema;
  private final JavaReader[] readers;
  private final CopiedRows cells;
  private final int row;

  /** Holds all values, once the record is changed or used as a whole. */
  private @Nullable GenericRecord whole;

  LazyRecord(Schema schema, JavaReader[] readers, CopiedRows cells, int row) {
    this.schema = schema;
    this.readers = readers;
    this.cells = cells;
    this.row = row;
  }

  @Override
  public Schema getSchema() {
    return schema;
  }

  @Override
  public @Nullable Object get(int field) {
    if (whole != null) {
      return whole.get(field);
    }
    JavaReader reader = readers[field];
    Slice cell = cells.cell(row, field);
    return cell == null ? null : reader.read(cell);
  }

  @Override
  public @Nullable Object get(String name) {
    Schema.Field field = AvroTypes.find(schema, name);
    return field == null ? whole().get(name) : get(field.pos());
  }

  @Override
  public boolean hasField(String name) {
    return AvroTypes.find(schema, name) != null;
  }

  @Override
  public void put(int field, @Nullable Object value) {
    whole().put(field, value);
  }

  @Override
  public void put(String name, @Nullable Object value) {
    whole().put(name, value);
  }

  private GenericRecord whole() {
    if (whole == null) {
      whole = copyTo(RecordReaders.recordsOf(schema).get());
    }
    return whole;
  }

  /** Puts all values into an empty record of the same schema, and returns that record. */
  GenericRecord copyTo(GenericRecord empty) {
    for (int field = 0; field < readers.length; field++) {
      empty.put(field, get(field));
    }
    return empty;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return whole().equals(other instanceof LazyRecord lazy ? lazy.whole() : other);
  }

  @Override
  public int hashCode() {
    return whole().hashCode();
  }

  @Override
  public String toString() {
    return whole().toString();
  }
}
