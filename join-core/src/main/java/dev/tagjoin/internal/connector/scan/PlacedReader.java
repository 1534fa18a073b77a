package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Gives a split's batches one more vector, of bytes that order the rows as their table has them.
 */
public final class PlacedReader extends ForwardingReader {
  private static final int ROW_BITS = 40;

  private final BatchReader rows;
  private final int split;
  private final VectorBuilder places = new VectorBuilder(Layout.BYTES);
  private Batch placed = new Batch(0);
  private long count;

  /** {@code split} is the {@link TableSplit#number} of the split that {@code rows} reads. */
  public PlacedReader(BatchReader rows, int split) {
    super(rows);
    this.rows = rows;
    this.split = split;
  }

  /** Returns a long that orders as the bytes of a place do. It moves the view. */
  public static long toLong(Slice place) {
    int split = (int) Ordinals.floorOf(place);
    int rest = Ordinals.end(place.bytes, place.offset);
    return (long) split << ROW_BITS
        | Ordinals.floorOf(place.set(place.bytes, rest, place.end() - rest));
  }

  @Override
  public @Nullable Batch next() throws IOException {
    Batch batch = rows.next();
    if (batch == null) {
      return null;
    }
    places.clear();
    for (int row = 0; row < batch.size; row++) {
      ByteBuilder place = places.beginCell();
      Ordinals.put(split, 0, place);
      Ordinals.put(count++, 0, place);
      places.endCell();
    }
    if (placed.columns.length == 0) {
      placed = new Batch(batch.columns.length + 1);
    }
    System.arraycopy(batch.columns, 0, placed.columns, 0, batch.columns.length);
    placed.columns[batch.columns.length] = places.build();
    placed.size = batch.size;
    return placed;
  }
}
