package dev.tagjoin.internal.object;

import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.KeyCodec;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.step.Bounds;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Selection;
import dev.tagjoin.internal.vector.VectorBuilder;
import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.source.KeyExtractor;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The user's extractors for one side of a step.
 *
 * @param key null if the join has no key, or takes it from elsewhere
 * @param sort what orders the rows within a key, unless they have a place on an axis
 * @param axis none, a time or point, or two bounds
 */
public record Extraction<T>(
    @Nullable KeyExtractor<? super T> key,
    @Nullable KeyExtractor<? super T> sort,
    List<KeyExtractor<? super T>> axis,
    Bounds bounds,
    boolean nullsMatch)
    implements Serializable {
  void configure(Configuration conf) {
    if (key != null) {
      key.configure(conf);
    }
    if (sort != null) {
      sort.configure(conf);
    }
    axis.forEach(value -> value.configure(conf));
  }

  boolean isEmpty() {
    return key == null && sort == null && axis.isEmpty();
  }

  /**
   * Collects those rows of a batch that get a key, in one thread. A row's extractors run first, and
   * {@link #keep} then adds it, so a row at which one throws leaves no trace.
   */
  final class Keys {
    private final KeyWriter keyBytes = new KeyWriter();
    private final KeyWriter sortBytes = new KeyWriter();
    private final ByteBuilder ordinal = new ByteBuilder();
    private final ByteBuilder low = new ByteBuilder();
    private final ByteBuilder high = new ByteBuilder();
    private final Slice view = new Slice();
    private final VectorBuilder keys = new VectorBuilder(Layout.BYTES);
    private final VectorBuilder orders = new VectorBuilder(Layout.BYTES);
    private final VectorBuilder ends = new VectorBuilder(Layout.BYTES);
    private final Selection kept = new Selection();
    private final KeyedBatch keyed = new KeyedBatch();
    private boolean lacksPlace;

    /** Starts a batch. */
    void clear() {
      keys.clear();
      orders.clear();
      ends.clear();
      keyed.nullKeyCount = 0;
    }

    /** Runs all extractors on a record. */
    void extract(T record) throws Exception {
      if (key != null) {
        extractKey(key, record);
      }
      if (sort != null) {
        sort.extract(record, sortBytes.clear());
      } else if (axis.size() == 1) {
        lacksPlace = ordinalOf(0, record) == null;
      } else if (axis.size() == 2) {
        lacksPlace = !bounds.putLow(ordinalOf(0, record), low);
        lacksPlace |= !bounds.putHigh(ordinalOf(1, record), high);
      }
    }

    /** Takes the key from a value other than the record. */
    <V> void extractKey(KeyExtractor<? super V> extractor, V value) throws Exception {
      extractor.extract(value, keyBytes.clear());
      checkState(
          keyBytes.getLength() > 0,
          "the key extractor wrote no part; call putNull() for a missing key");
    }

    private @Nullable Slice ordinalOf(int index, T record) throws Exception {
      axis.get(index).extract(record, sortBytes.clear());
      ordinal.clear();
      if (sortBytes.hasNull()) {
        return null;
      }
      List<@Nullable Object> parts = KeyCodec.decode(viewOf(sortBytes));
      Object value = parts.size() == 1 && !KeyCodec.startsInverted(view) ? parts.get(0) : null;
      if (value instanceof Long whole) {
        Ordinals.put(whole, 0, ordinal);
      } else if (value instanceof BigDecimal decimal) {
        Ordinals.put(decimal, ordinal);
      } else {
        throw Arguments.invalid(
            "A time, a point or a bound is one ascending number or time, but an extractor"
                + " gives %s.",
            KeyCodec.shapeOf(view));
      }
      return ordinal.viewIn(view);
    }

    private Slice viewOf(KeyWriter bytes) {
      return view.set(bytes.getBytes(), 0, bytes.getLength());
    }

    /** Adds a row with what was last extracted. {@code hasNullKey} tells of a key from columns. */
    void keep(int row, boolean hasNullKey) {
      boolean matchesNothing = hasNullKey || lacksPlace || (keyBytes.hasNull() && !nullsMatch);
      kept.rows[keys.size()] = row;
      keyed.nullKeys[keys.size()] = matchesNothing;
      keyed.nullKeyCount += matchesNothing ? 1 : 0;
      keys.add(viewOf(keyBytes));
      if (sort != null) {
        orders.add(viewOf(sortBytes));
      } else if (axis.size() == 1) {
        orders.add(ordinal.viewIn(view));
      } else if (axis.size() == 2) {
        orders.add(low.viewIn(view));
        ends.add(high.viewIn(view));
      }
    }

    /** Returns the kept rows of a batch, with what was extracted. */
    KeyedBatch of(Batch batch) {
      keyed.rows = keys.size() == batch.size ? batch : kept.of(batch, keys.size());
      keyed.keys = keys.build();
      keyed.order = sort == null && axis.isEmpty() ? null : (BytesVector) orders.build();
      keyed.end = axis.size() == 2 ? (BytesVector) ends.build() : null;
      return keyed;
    }
  }
}
