package dev.tagjoin.internal.object;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.JavaRow;
import dev.tagjoin.internal.type.JavaTypes;
import dev.tagjoin.internal.type.JavaWriter;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.value.RecordShape;
import dev.tagjoin.internal.vector.VectorBuilder;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.source.TaskFunction;
import java.io.IOException;
import java.io.Serializable;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A column of a table that is written from the user's records. */
public record OutputColumn<R>(Column column, OutputColumn.Values<R> values)
    implements Serializable {
  /** Makes each task's filler. */
  public interface Values<R> extends Serializable {
    Filler<R> open();
  }

  /** Adds a record's value to the column's vector. */
  public interface Filler<R> {
    void add(R record, VectorBuilder out) throws Exception;
  }

  /** A column of what a function returns. */
  public static <R> OutputColumn<R> of(String name, Type type, TaskFunction<R, ?> function) {
    Column column = new Column(name, type, true);
    return new OutputColumn<>(
        column,
        () -> {
          JavaWriter writer = new JavaWriter(column, JavaTypes.MODEL);
          return (record, out) -> {
            Object value = function.apply(record);
            try {
              writer.add(value, out);
            } catch (IllegalArgumentException e) {
              throw new UnfitValue(name, String.valueOf(e.getMessage()));
            }
          };
        });
  }

  /**
   * A column that copies one of a table's, in the type that a {@code TableJoin} would write.
   *
   * @param rowOf gives the table's row, if there is one
   */
  public static <R> OutputColumn<R> copying(
      String name,
      TableStore table,
      int index,
      TaskFunction<R, Optional<TableRow>> rowOf,
      SinkOptions sink,
      RunContext run)
      throws IOException {
    Operand stored = table.operand(index).withNullTokens(List.of());
    Type type = table.resultType(index, sink, run);
    return new OutputColumn<>(
        new Column(name, type, true),
        () -> {
          Conversion cast = type.equals(stored.type()) ? null : Casts.of(stored, type);
          return (record, out) -> {
            TableRow row = rowOf.apply(record).orElse(null);
            Slice cell = row == null ? null : ((JavaRow) row.values()).cellToCopy(index);
            if (cast == null) {
              out.add(cell);
            } else if (cell != null && convert(name, cast, cell, out.beginCell())) {
              out.endCell();
            } else {
              out.addNull();
            }
          };
        });
  }

  private static boolean convert(String column, Conversion cast, Slice cell, ByteBuilder out)
      throws UnfitValue {
    try {
      return cast.apply(cell, out);
    } catch (IllegalArgumentException e) {
      throw new UnfitValue(column, String.valueOf(e.getMessage()));
    }
  }

  /** A column for each component of a Java record. */
  @SuppressWarnings("NullAway") // It cannot see that the function may return null.
  public static <R> List<OutputColumn<R>> ofRecord(Class<R> type, JavaTypes result) {
    List<OutputColumn<R>> columns = new ArrayList<>();
    for (RecordComponent part : type.getRecordComponents()) {
      int index = columns.size();
      columns.add(
          of(
              part.getName(),
              result.typeOf(part.getName(), part.getGenericType()),
              record -> RecordShape.of(type).get(record, index)));
    }
    return columns;
  }
}
