package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.RowCodec;
import dev.tagjoin.internal.vector.RowType;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TaskFunction;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Makes the user's rows of a join's batches, which have the columns of each source in turn. Each
 * task has its own copy.
 *
 * @param <R> what hands a combination of records to the user
 */
public final class RowDecoder<R> implements Serializable {
  private static final long serialVersionUID = 1;

  private final Input[] inputs;
  private final List<Layout> layouts = new ArrayList<>();
  // Each source's first column, and then the number of all columns.
  private final int[] firstColumns;
  private final Maker<R> maker;
  private transient RecordStore.View<?> @Nullable [] views;
  private transient @Nullable Batch shownBatch;
  private transient int shown;

  /** One source. */
  record Input(String name, RecordStore<?> store, RecordStore.Use use) implements Serializable {}

  /** Wraps a record for each source, which is null where that source is absent. */
  public interface Maker<R> extends Serializable {
    R make(RowDecoder<?> sources, @Nullable Object[] records);
  }

  RowDecoder(List<Input> inputs, Maker<R> maker) {
    this.inputs = inputs.toArray(Input[]::new);
    this.maker = maker;
    firstColumns = new int[inputs.size() + 1];
    for (int source = 0; source < inputs.size(); source++) {
      layouts.addAll(inputs.get(source).store.rowType().layouts());
      firstColumns[source + 1] = layouts.size();
    }
  }

  public int indexOf(String source) {
    for (int index = 0; index < inputs.length; index++) {
      if (inputs[index].name.equals(source)) {
        return index;
      }
    }
    throw new IllegalArgumentException("the source " + source + " is not part of this join");
  }

  public int sources() {
    return inputs.length;
  }

  int firstColumn(int source) {
    return firstColumns[source];
  }

  /** Returns the type of a row that has the sources before this one. */
  RowType rowTypeBefore(int source) {
    return RowType.of(layouts.subList(0, firstColumns[source]));
  }

  private RecordStore.View<?>[] views() {
    if (views == null) {
      views =
          Arrays.stream(inputs)
              .map(input -> input.store.view(input.use))
              .toArray(RecordStore.View<?>[]::new);
    }
    return views;
  }

  /** Turns to a batch. Early in a chain, it has only the first sources. */
  void show(Batch batch) {
    shownBatch = batch;
    for (shown = 0; firstColumns[shown] < batch.columns.length; shown++) {
      views()[shown].show(batch, firstColumns[shown]);
    }
  }

  /** Makes a row of the batch that is shown. */
  R row(int row) throws Exception {
    @Nullable Object[] records = new Object[inputs.length];
    RecordStore.View<?>[] sources = views();
    Vector[] columns = requireNonNull(shownBatch).columns;
    for (int source = 0; source < shown; source++) {
      boolean isAbsent = columns[firstColumns[source + 1] - 1].isNull(row);
      records[source] = isAbsent ? null : sources[source].get(row);
    }
    return maker.make(this, records);
  }

  /** Makes a row of the batch that is shown, or returns null if a filter drops it. */
  @Nullable R row(int row, List<TaskFunction<R, Boolean>> filters) throws Exception {
    R made = row(row);
    for (int i = 0; i < filters.size(); i++) {
      if (!filters.get(i).apply(made)) {
        return null;
      }
    }
    return made;
  }

  /** Makes the record of one source's row, given as {@link RowCodec} stores it. */
  public Object decode(int source, Slice stored) throws Exception {
    return views()[source].ofStored(stored);
  }

  /** Returns an extractor for one source's records, which hands each over in a row of its own. */
  KeyExtractor<Object> alone(int source, KeyExtractor<R> extractor) {
    return new Alone<>(this, source, extractor);
  }

  private record Alone<R>(RowDecoder<R> decoder, int source, KeyExtractor<R> extractor)
      implements KeyExtractor<Object> {
    @Override
    public void extract(Object record, KeyWriter key) throws Exception {
      @Nullable Object[] records = new Object[decoder.inputs.length];
      records[source] = record;
      extractor.extract(decoder.maker.make(decoder, records), key);
    }

    @Override
    public void configure(Configuration conf) {
      extractor.configure(conf);
    }
  }
}
