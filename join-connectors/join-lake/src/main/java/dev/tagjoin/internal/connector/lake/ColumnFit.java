package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.type.VectorCast;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Vector;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a table's columns of a result's: in its order, and exactly in its types.
 *
 * @param sources for each column of the table, its index in the result
 */
public record ColumnFit(TableSchema result, TableSchema table, List<Integer> sources)
    implements Serializable {
  /** Whether each cell of one type is the same value in the other. */
  private static boolean staysAsItIs(Type from, Type to) {
    if (from.isNested()) {
      return from.kind() == to.kind()
          && from.children().size() == to.children().size()
          && IntStream.range(0, from.children().size())
              .allMatch(
                  index -> {
                    Column own = from.children().get(index);
                    Column other = to.children().get(index);
                    return (from.kind() != Type.Kind.STRUCT || own.name().equals(other.name()))
                        && staysAsItIs(own.type(), other.type());
                  });
    }
    return from.equals(to)
        || (from.isText() && to.isText())
        || (from.kind() == Type.Kind.INTEGER
            && to.kind() == Type.Kind.INTEGER
            && from.size() <= to.size());
  }

  /** Applies it, in one thread. */
  final class Fitter {
    private final @Nullable VectorCast[] casts = new VectorCast[table.size()];
    private final Batch fitted = new Batch(table.size());

    Fitter() {
      for (int index = 0; index < casts.length; index++) {
        Column own = result.columns().get(sources.get(index));
        Type type = table.type(index);
        casts[index] =
            staysAsItIs(own.type(), type)
                ? null
                : new VectorCast(Casts.of(Operand.of(own.name(), own.type()), type), type);
      }
    }

    Batch apply(Batch batch) throws UnfitValue {
      fitted.size = batch.size;
      for (int index = 0; index < casts.length; index++) {
        Column column = table.columns().get(index);
        VectorCast cast = casts[index];
        Vector values = batch.columns[sources.get(index)];
        fitted.columns[index] = cast == null ? values : cast.apply(values, batch.size);
        if (cast != null && !cast.failures().isEmpty()) {
          boolean isTime =
              column.type().kind() == Type.Kind.TIMESTAMP
                  && result.type(sources.get(index)).scale() > column.type().scale();
          throw new UnfitValue(
              column.name(),
              cast.failures().values().iterator().next()
                  + (isTime
                      ? " A new table keeps nanoseconds with " + Setting.TIME_UNIT.to("ns") + "."
                      : ""));
        }
        for (int row = 0; !column.nullable() && row < batch.size; row++) {
          if (fitted.columns[index].isNull(row)) {
            throw new UnfitValue(column.name(), "the table requires a value, but a row has none.");
          }
        }
      }
      return fitted;
    }
  }
}
