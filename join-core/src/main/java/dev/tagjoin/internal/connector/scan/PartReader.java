package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.SchemaFit;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Widening;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shows a part's rows in its table's stored columns: reordered, widened, and with its partition
 * values and the columns that it lacks.
 */
final class PartReader extends ForwardingReader {
  private final BatchReader file;
  private final SchemaFit fit;
  private final int firstRun;
  private final int runs;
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
    this.runs = runs;
    firstRun = fileColumns.size();
    fit = new SchemaFit(columns.stream().map(table.columns()::get).toList());
    aligned = new Batch(columns.size() + runs);
    for (int index = 0; index < columns.size(); index++) {
      int column = columns.get(index);
      int position = part.position(column);
      if (position < 0) {
        fit.fill(index, part.constants().get(column));
      } else {
        Type from = part.stored().schema().type(position);
        int source = Collections.binarySearch(fileColumns, position);
        fit.take(index, source, from, conversion(from, table.type(column)));
      }
    }
  }

  private static @Nullable Conversion conversion(Type from, Type to) {
    if (to.kind() != Type.Kind.TEXT || from.kind() == to.kind()) {
      return Widening.conversion(from, to);
    }
    // A column that folders name is text, also in a file that stores it.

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
    SchemaFit.Failure failure = fit.apply(stored, aligned);
    if (failure != null) {
      throw file.bad(failure.row(), failure.inRow(), null).withoutContent();
    }
    System.arraycopy(
        stored.columns, firstRun, aligned.columns, aligned.columns.length - runs, runs);
    return aligned;
  }
}
