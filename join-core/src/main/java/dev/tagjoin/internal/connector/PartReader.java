package dev.tagjoin.internal.connector;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.VectorCast;
import dev.tagjoin.internal.type.Widening;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Shows a part's rows in its table's stored columns: reordered, widened, and with its partition
 * values and the columns that it lacks.
 */
final class PartReader extends ForwardingReader {
  private static final int CONSTANT = -1;

  private final BatchReader file;
  private final List<String> names;
  // For each column, its place in the file's batches.
  private final int[] places;
  private final @Nullable VectorCast[] casts;
  private final Batch aligned;

  /** {@code fileColumns} are those that {@code file} reads. Its {@code runs} are passed on last. */
  PartReader(
      BatchReader file,
      List<Integer> fileColumns,
      int runs,
      TablePart part,
      TableSchema table,
      List<Integer> columns) {
    super(file);
    this.file = file;
    names = columns.stream().map(column -> table.columns().get(column).name()).toList();
    aligned = new Batch(columns.size() + runs);
    places = new int[aligned.columns.length];
    casts = new VectorCast[places.length];
    for (int run = 0; run < runs; run++) {
      places[columns.size() + run] = fileColumns.size() + run;
    }
    for (int index = 0; index < columns.size(); index++) {
      int column = columns.get(index);
      int position = part.position(column);
      Type type = table.type(column);
      if (position < 0) {
        byte[] constant = part.constants().get(column);
        places[index] = CONSTANT;
        aligned.columns[index] =
            DictionaryVector.constant(type.layout(), constant == null ? null : Slice.of(constant));
      } else {
        places[index] = Collections.binarySearch(fileColumns, position);
        casts[index] = cast(part.file().schema().type(position), type);
      }
    }
  }

  private static @Nullable VectorCast cast(Type from, Type to) {
    // A column that folders name is text, also in a file that stores it.
    Conversion conversion =
        to.kind() == Type.Kind.TEXT && from.kind() != to.kind()
            ? PartReader.spelling(from)
            : Widening.conversion(from, to);
    return conversion == null && from.layout() == to.layout()
        ? null
        : new VectorCast(requireNonNullElse(conversion, Casts::copy), to);
  }

  private static Conversion spelling(Type from) {
    return (cell, out) -> {
      CellText.write(from, cell, out);
      return cell.length > 0;
    };
  }

  @Override
  public @Nullable Batch next() throws IOException {
    Batch stored = file.next();
    if (stored == null) {
      return null;
    }
    aligned.size = stored.size;
    for (int index = 0; index < places.length; index++) {
      if (places[index] == CONSTANT) {
        continue;
      }
      VectorCast cast = casts[index];
      Vector vector = stored.columns[places[index]];
      aligned.columns[index] = cast == null ? vector : cast.apply(vector, stored.size);
      if (cast != null && !cast.failures().isEmpty()) {
        Map.Entry<Integer, String> first = cast.failures().entrySet().iterator().next();
        throw file.bad(
                first.getKey(),
                "in " + Display.quoted(names.get(index)) + ", " + first.getValue(),
                null)
            .withoutContent();
      }
    }
    return aligned;
  }
}
