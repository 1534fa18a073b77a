package dev.tagjoin.internal.object;

import static com.google.common.base.Preconditions.checkState;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.KeyCodec;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.operator.io.InputRow;
import dev.tagjoin.internal.step.Bounds;
import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.source.KeyExtractor;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The user's extractors for one side of a step.
 *
 * @param key null in a join without one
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
  public void configure(Configuration conf) {
    if (key != null) {
      key.configure(conf);
    }
    if (sort != null) {
      sort.configure(conf);
    }
    axis.forEach(value -> value.configure(conf));
  }

  /** Fills rows, for one task. */
  public final class Filler {
    private final KeyWriter keyBytes = new KeyWriter();
    private final KeyWriter sortBytes = new KeyWriter();
    private final ByteBuilder ordinal = new ByteBuilder();
    private final ByteBuilder low = new ByteBuilder();
    private final ByteBuilder high = new ByteBuilder();

    /** Sets all but the row's value. */
    public void fill(T record, InputRow row) throws Exception {
      row.nullKey = false;
      if (key != null) {
        key.extract(record, keyBytes.clear());
        checkState(
            keyBytes.getLength() > 0,
            "the key extractor wrote no part; call putNull() for a missing key");
        row.key.set(keyBytes.getBytes(), 0, keyBytes.getLength());
        row.nullKey = keyBytes.hasNull() && !nullsMatch;
      }
      if (sort != null) {
        sort.extract(record, sortBytes.clear());
        row.order.set(sortBytes.getBytes(), 0, sortBytes.getLength());
      } else if (axis.size() == 1) {
        row.nullKey |= ordinalOf(0, record, row.order) == null;
      } else if (axis.size() == 2) {
        row.nullKey |= !bounds.putLow(ordinalOf(0, record, row.order), low);
        row.nullKey |= !bounds.putHigh(ordinalOf(1, record, row.end), high);
        low.viewIn(row.order);
        high.viewIn(row.end);
      }
    }

    private @Nullable Slice ordinalOf(int index, T record, Slice view) throws Exception {
      axis.get(index).extract(record, sortBytes.clear());
      if (sortBytes.hasNull()) {
        return null;
      }
      List<@Nullable Object> parts =
          KeyCodec.decode(view.set(sortBytes.getBytes(), 0, sortBytes.getLength()));
      Object value = parts.size() == 1 && !KeyCodec.startsInverted(view) ? parts.get(0) : null;
      ordinal.clear();
      if (value instanceof Long whole) {
        Ordinals.put(whole, 0, ordinal);
      } else if (value instanceof BigDecimal decimal) {
        Ordinals.put(decimal, ordinal);
      } else {
        throw new InvalidJoinException(
            "A time, a point or a bound is one ascending number or time, but an extractor gives "
                + KeyCodec.shapeOf(view)
                + ".");
      }
      return ordinal.viewIn(view);
    }
  }
}
