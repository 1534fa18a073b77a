package dev.tagjoin.internal.object;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.ForwardingReader;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.TableListing;
import dev.tagjoin.internal.connector.scan.TableScanner;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.type.JavaReader;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.CopiedRows;
import dev.tagjoin.internal.vector.DictionaryVector;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads some columns of a table through its scan. The batches have one more column, without values,
 * which tells an absent row from a row of nulls.
 */
public abstract class TableStore<T> implements RecordStore<T> {
  private static final long serialVersionUID = 1;

  private final TableScanner table;
  private final List<Integer> columns;

  protected TableStore(TableScanner table, List<Integer> columns) {
    this.table = table;
    this.columns = columns;
  }

  /** Returns the named columns of a table, or those that it shows if none is named. */
  protected static Stream<Integer> find(InputTable input, List<String> named) {
    return named.isEmpty() ? input.shownColumns().stream() : named.stream().map(input::find);
  }

  /** Returns the indexes of its columns in the table. */
  protected final List<Integer> indexes() {
    return columns;
  }

  protected final TableSchema columns() {
    return new TableSchema(columns.stream().map(table.schema().columns()::get).toList());
  }

  @Override
  public final RowType rowType() {
    return RowType.of(
        Stream.concat(columns().layouts().stream(), Stream.of(Layout.WHOLE)).toList());
  }

  @Override
  public final long readMemory(Listing input) {
    return table.readMemory((TableListing) input, columns);
  }

  @Override
  public final BatchReader read(Chunk chunk, TaskContext context, Runnable onRow)
      throws IOException {
    BatchReader scan =
        table.read(
            chunk,
            columns,
            List.of(),
            context.getConfiguration(),
            context.memory().reserveForReader());
    Batch present = new Batch(columns.size() + 1);
    present.columns[columns.size()] = new LongVector(Layout.WHOLE).reserve(Batch.MAX_ROWS);
    return new ForwardingReader(scan) {
      @Override
      public @Nullable Batch next() throws IOException {
        Batch batch = scan.next();
        if (batch == null) {
          return null;
        }
        System.arraycopy(batch.columns, 0, present.columns, 0, columns.size());
        present.size = batch.size;
        return present;
      }
    };
  }

  /** A view that gives its subclass the cells of a row, either for the moment or to keep. */
  protected abstract class CellView implements View<T> {
    private final Layout[] layouts = columns().layouts().toArray(Layout[]::new);
    private final Gather[] flatteners =
        Stream.generate(Gather::new).limit(layouts.length).toArray(Gather[]::new);
    private final Vector[] vectors = new Vector[layouts.length];
    // Each column has its own view, since pointing one at another array costs a collector barrier.
    private final Slice[] views =
        Stream.generate(Slice::new).limit(layouts.length).toArray(Slice[]::new);
    private final EntryObjects[] entries =
        Stream.generate(() -> new EntryObjects(layouts.length))
            .limit(layouts.length)
            .toArray(EntryObjects[]::new);
    // A column has its ids here if its objects are made once for each entry of its dictionary.
    private final int[] @Nullable [] ids = new int[layouts.length][];
    private int size;
    private @Nullable CopiedRows kept;
    private int firstKept;

    @Override
    public final void show(Batch batch, int firstColumn) {
      size = batch.size;
      kept = null;
      for (int column = 0; column < vectors.length; column++) {
        Vector vector = batch.columns[firstColumn + column];
        vectors[column] = flatteners[column].flat(vector, size);
        ids[column] =
            vector instanceof DictionaryVector coded && entries[column].show(coded)
                ? coded.ids
                : null;
      }
    }

    /** Returns what a reader makes of a cell, or null for a null. */
    protected final @Nullable Object read(int row, int column, JavaReader reader) {
      int[] entryIds = ids[column];
      if (entryIds != null) {
        return entryIds[row] < 0 ? null : entries[column].get(entryIds[row], reader);
      }
      if (vectors[column] instanceof LongVector numbers) {
        return numbers.isNull(row) ? null : reader.read(numbers, row, views[column]);
      }
      Slice cell = ((BytesVector) vectors[column]).cell(row, views[column]);
      return cell == null ? null : reader.read(cell);
    }

    /** Makes a record that views one of some copied rows. */
    protected abstract T viewOf(CopiedRows rows, int row);

    /** Copies a row with its neighbours, unless they are copied already, and views it there. */
    @Override
    public T get(int row) {
      if (kept == null || row < firstKept || row >= firstKept + kept.size()) {
        kept = new CopiedRows(vectors, layouts, row, size);
        firstKept = row;
      }
      return viewOf(kept, row - firstKept);
    }

    @Override
    public T ofStored(Slice row) {
      return viewOf(new CopiedRows(row, layouts.length), 0);
    }
  }
}
