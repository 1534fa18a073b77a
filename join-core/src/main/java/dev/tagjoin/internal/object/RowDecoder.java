package dev.tagjoin.internal.object;

import com.google.common.collect.Lists;
import com.google.common.primitives.Booleans;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.source.KeyExtractor;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Makes the users' records of a join's rows, and finds a source's place by its name.
 *
 * @param <R> what hands a combination of records to the user
 */
public final class RowDecoder<R> implements Serializable {
  private static final long serialVersionUID = 1;

  private final String[] names;
  private final RecordStore<?>[] stores;
  private final boolean[] shared;
  private final Maker<R> maker;
  private transient @Nullable RecordCache @Nullable [] caches;

  /**
   * One source.
   *
   * @param shared whether the user lets one object serve several rows
   */
  public record Input(String name, RecordStore<?> store, boolean shared) {}

  /** Wraps a record for each source, which is null where that is absent. */
  public interface Maker<R> extends Serializable {
    R make(RowDecoder<?> sources, @Nullable Object[] records);
  }

  public RowDecoder(List<Input> inputs, Maker<R> maker) {
    names = inputs.stream().map(Input::name).toArray(String[]::new);
    stores = inputs.stream().map(Input::store).toArray(RecordStore<?>[]::new);
    shared = Booleans.toArray(Lists.transform(inputs, Input::shared));
    this.maker = maker;
  }

  public int indexOf(String source) {
    for (int index = 0; index < names.length; index++) {
      if (names[index].equals(source)) {
        return index;
      }
    }
    throw new IllegalArgumentException("the source " + source + " is not part of this join");
  }

  public Object decode(int source, Slice row) throws Exception {
    return shared[source] ? cacheOf(source).decode(row) : stores[source].decode(row);
  }

  private RecordCache cacheOf(int source) {
    if (caches == null) {
      caches = new RecordCache[stores.length];
    }
    RecordCache cache = caches[source];
    if (cache == null) {
      cache = new RecordCache(stores[source]);
      caches[source] = cache;
    }
    return cache;
  }

  public R row(@Nullable Slice[] rows) throws Exception {
    return row(rows, rows.length);
  }

  /** A row with the records of the first sources. */
  R row(@Nullable Slice[] rows, int sources) throws Exception {
    @Nullable Object[] records = new Object[names.length];
    for (int source = 0; source < sources; source++) {
      Slice row = rows[source];
      records[source] = row == null ? null : decode(source, row);
    }
    return maker.make(this, records);
  }

  /** An extractor for one source's records, which gets each in a row of its own. */
  public KeyExtractor<Object> alone(int source, KeyExtractor<R> extractor) {
    return new Alone<>(this, source, extractor);
  }

  private record Alone<R>(RowDecoder<R> decoder, int source, KeyExtractor<R> extractor)
      implements KeyExtractor<Object> {
    @Override
    public void extract(Object record, KeyWriter key) throws Exception {
      @Nullable Object[] records = new Object[decoder.names.length];
      records[source] = record;
      extractor.extract(decoder.maker.make(decoder, records), key);
    }

    @Override
    public void configure(Configuration conf) {
      extractor.configure(conf);
    }
  }
}
