package dev.tagjoin.internal.column;

import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.PlacedReader;
import dev.tagjoin.internal.connector.scan.TableListing;
import dev.tagjoin.internal.connector.scan.TableScanner;
import dev.tagjoin.internal.connector.scan.TableSplit;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.operator.io.NoOutput;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.io.SourceReader;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.internal.vector.Vector;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Queue;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads an input's batches, with their keys.
 *
 * @param otherColumns the columns that the key, the axis and any computed vectors, read
 * @param order gives what ranks the rows of a key, from the carried vectors. It is null if nothing
 *     does.
 * @param needsEveryRow whether no bad row may be skipped, since the table would lose it
 * @param passesVectors whether its batches have the carried vectors, or it reads those only to find
 *     the bad rows
 */
record TableRows(
    TableScanner table,
    Projection.Part carried,
    List<Integer> otherColumns,
    KeyForm form,
    @Nullable Expression order,
    ResultTarget unmatched,
    boolean needsEveryRow,
    boolean passesVectors)
    implements KeyedInput {
  /** Stands among the other columns for one that orders the rows as the input has them. */
  static final int PLACE = -1;

  @Override
  public RowType rowType() {
    Projection.Part passed = passed();
    List<Carried> vectors = passed.vectors();
    return vectors.size() == 1 && vectors.get(0) instanceof Carried.Run
        ? RowType.OPAQUE
        : passed.rowType();
  }

  private Projection.Part passed() {
    return passesVectors ? carried : carried.emptied();
  }

  @Override
  public OptionalInt storedKey(int part) {
    return form.storedKey(part, table);
  }

  @Override
  public TableRows keysOnly() {
    return withoutVectors(carried.emptied(), null);
  }

  /**
   * Returns what gives only the keys and the order. Where bad rows are skipped it still reads every
   * column, since a check must not count a row that the step leaves out.
   */
  TableRows forCheck(boolean skipsBadRows) {
    return withoutVectors(skipsBadRows && !needsEveryRow ? carried : carried.emptied(), order);
  }

  /** Returns what gives the keys, and the stored values of some columns. */
  TableRows withOnly(List<Integer> columns) {
    return new TableRows(
        table,
        carried.withOnly(columns),
        otherColumns,
        form,
        null,
        NoOutput.INSTANCE,
        needsEveryRow,
        true);
  }

  private TableRows withoutVectors(Projection.Part read, @Nullable Expression ownOrder) {
    return new TableRows(
        table, read, otherColumns, form, ownOrder, NoOutput.INSTANCE, needsEveryRow, false);
  }

  private <T extends Carried> List<T> vectors(Class<T> kind) {
    return carried.vectors().stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  @Override
  public long readMemory(Listing input) {
    return table.readMemory((TableListing) input, allColumns());
  }

  /** Returns the columns that it reads one by one. */
  private List<Integer> columns() {
    return Stream.concat(
            vectors(Carried.Value.class).stream().map(Carried.Value::column), otherColumns.stream())
        .filter(column -> column != PLACE)
        .distinct()
        .toList();
  }

  /** Returns every column that it reads. */
  List<Integer> allColumns() {
    return Stream.concat(
            columns().stream(),
            vectors(Carried.Run.class).stream().flatMap(run -> run.text().columns().stream()))
        .distinct()
        .toList();
  }

  @Override
  public SourceReader read(List<KeyedInput> sources, Chunk chunk, TaskContext context)
      throws IOException {
    List<Integer> columns = columns();
    List<Carried.Run> runs = vectors(Carried.Run.class);
    List<Carried> scanned =
        Stream.<Carried>concat(
                columns.stream().map(column -> new Carried.Value(carried.fromInput(), column)),
                runs.stream())
            .toList();
    BatchReader batches =
        table.read(
            chunk,
            columns,
            runs.stream().map(Carried.Run::text).toList(),
            context.getConfiguration(),
            context.memory().reserveForReader());
    if (!otherColumns.contains(PLACE)) {
      return new Reader(batches, Projection.placesIn(scanned));
    }
    Carried place = new Carried.Value(carried.fromInput(), PLACE);
    return new Reader(
        new PlacedReader(batches, ((TableSplit) chunk).number()),
        Projection.placesIn(Stream.concat(scanned.stream(), Stream.of(place)).toList()));
  }

  private final class Reader implements SourceReader {
    private final BatchReader batches;
    private final KeyEncoder keys;
    private final List<Function<KeyedBatch, Vector>> vectors = new ArrayList<>();
    private final Batch rows;
    private final Queue<BadRow> badRows = new ArrayDeque<>();
    private long ruledOut;

    Reader(BatchReader batches, ToIntFunction<Carried> scanned) {
      this.batches = batches;
      List<Expression> values =
          vectors(Carried.Computed.class).stream().map(Carried.Computed::values).toList();
      keys = new KeyEncoder(order == null ? form : form.orderedBy(order), values, scanned);
      for (Carried vector : passed().vectors()) {
        if (vector instanceof Carried.Presence) {
          Vector present = new LongVector(Layout.WHOLE).reserve(Batch.MAX_ROWS);
          vectors.add(keyed -> present);

        } else if (vector instanceof Carried.Computed computed) {
          int index = values.lastIndexOf(computed.values());
          vectors.add(keyed -> keys.other(index));
        } else {
          int place = scanned.applyAsInt(vector);
          vectors.add(keyed -> keyed.rows.columns[place]);
        }
      }
      rows = new Batch(vectors.size());
    }

    @Override
    public @Nullable KeyedBatch next(Runnable onRow) throws IOException {
      try {
        return nextKeyed();
      } catch (BadRow bad) {
        throw needsEveryRow ? bad.withoutContent() : bad;
      }
    }

    private @Nullable KeyedBatch nextKeyed() throws IOException {
      if (!badRows.isEmpty()) {
        throw badRows.remove();
      }
      Batch batch = batches.next();
      if (batch == null) {
        return null;
      }
      KeyedBatch keyed =
          keys.encode(batch, (row, reason) -> badRows.add(batches.bad(row, reason, null)));
      for (int index = 0; index < rows.columns.length; index++) {
        rows.columns[index] = vectors.get(index).apply(keyed);
      }
      rows.size = keyed.size();
      keyed.rows = rows;
      long dropped = batches.passedOver(PassedOver.RULED_OUT) - ruledOut;
      ruledOut += dropped;
      keyed.records = rows.size + (int) Math.min(Batch.MAX_ROWS, dropped);
      return keyed;
    }

    @Override
    public long consumed() throws IOException {
      return batches.consumed();
    }

    @Override
    public long passedOver(PassedOver kind, int owner) {
      return batches.passedOver(kind);
    }

    @Override
    public void close() throws IOException {
      batches.close();
    }
  }
}
