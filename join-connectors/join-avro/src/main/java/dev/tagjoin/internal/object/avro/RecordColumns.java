package dev.tagjoin.internal.object.avro;

import dev.tagjoin.internal.object.OutputColumn;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.JavaWriter;
import java.util.List;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.specific.SpecificFixed;
import org.jspecify.annotations.Nullable;

/** Takes generic records apart into the columns of a table. It finds each field by its name. */
public final class RecordColumns implements JavaWriter.Model {
  private RecordColumns() {}

  public static List<OutputColumn<GenericRecord>> of(List<Column> columns) {
    return columns.stream().map(RecordColumns::of).toList();
  }

  private static OutputColumn<GenericRecord> of(Column field) {
    return new OutputColumn.Computed<>(
        field,
        column -> {
          JavaWriter writer = new JavaWriter(column, new RecordColumns());
          Getter getter = new Getter(column.name());
          return (record, out) -> {
            try {
              writer.add(getter.apply(record), out);
            } catch (IllegalArgumentException e) {
              throw new IllegalArgumentException(
                  "field " + column.name() + ": " + e.getMessage(), e);
            }
          };
        });
  }

  @Override
  public Function<Object, @Nullable Object> getter(Column field, int index) {
    return new Getter(field.name());
  }

  @Override
  public Object unwrap(Object value) {
    return value instanceof GenericData.Fixed fixed
        ? fixed.bytes()
        : value instanceof SpecificFixed fixed ? fixed.bytes() : value;
  }

  private static final class Getter implements Function<Object, @Nullable Object> {
    private final String column;
    private @Nullable Schema last;
    private int position;

    Getter(String column) {
      this.column = column;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Comparing two schemas costs more than a record.
    public @Nullable Object apply(Object value) {
      if (!(value instanceof GenericRecord record)) {
        throw new IllegalArgumentException(
            "a " + value.getClass().getSimpleName() + " is no record");
      }
      if (record.getSchema() != last) {
        Schema.Field field = AvroTypes.find(record.getSchema(), column);
        if (field == null) {
          throw new IllegalArgumentException("the record has no such field");
        }
        last = record.getSchema();
        position = field.pos();
      }
      return record.get(position);
    }
  }
}
