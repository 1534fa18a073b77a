package dev.tagjoin.internal.exchange.shuffle;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.operator.io.InputRow;
import dev.tagjoin.internal.stage.HotKeys;
import dev.tagjoin.internal.stage.Sizes;
import dev.tagjoin.option.Direction;
import java.io.IOException;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sends the rows of a key that is cut into ranges of values. An interval goes to each range that it
 * spans. Where a left row looks for its nearest right row, the right rows at the edges of a range
 * also serve its neighbours, so the earliest and latest so far are held back until the mapper has
 * seen all its rows.
 */
final class Ranges {
  private final long[] cuts;
  private final int[] buckets;
  private final Router router;
  private final @Nullable Edge[] earliest;
  private final @Nullable Edge[] latest;
  private final @Nullable Direction nearest;

  Ranges(HotKeys.Spread spread, int home, Sizes sizes, @Nullable Direction nearest, Router router) {
    this.router = router;
    cuts = spread.cuts().toArray();
    this.nearest = nearest;
    earliest = new Edge[spread.shards()];
    latest = new Edge[spread.shards()];
    // Neighbours share a reducer: where a sample saw a sorted input only here and there, full and
    // empty ranges take turns.
    int perReducer = (spread.shards() - 1) / sizes.reducers() + 1;
    buckets = new int[spread.shards()];
    Arrays.setAll(
        buckets,
        range ->
            (home + range % perReducer * sizes.reducers() + range / perReducer) % sizes.buckets());
  }

  private int rangeOf(Slice value) {
    long wanted = Ordinals.abbreviate(value);
    int range = 0;
    for (int size = cuts.length; size > 0; size >>>= 1) {
      int half = (size + 1) >>> 1;
      range += cuts[range + half - 1] <= wanted ? half : 0;
    }
    return range;
  }

  void send(int source, InputRow row, long place) throws IOException, InterruptedException {
    int range = rangeOf(row.order);
    if (nearest != null && source == 1) {
      offer(row, place, range);
    } else {
      send(
          row,
          place,
          range,
          range,
          row.end.length == 0 ? range : Math.max(range, rangeOf(row.end)));
    }
  }

  private void send(InputRow row, long place, int home, int first, int last)
      throws IOException, InterruptedException {
    for (int range = first; range <= last; range++) {
      router.send(
          row,
          first == last ? Envelope.SOLE : range == home ? Envelope.HOME : Envelope.COPY,
          place,
          buckets[range]);
    }
  }

  // A range with one row so far has it as its earliest alone.
  private void offer(InputRow row, long place, int range) throws IOException, InterruptedException {
    Edge first = earliest[range];
    Edge last = latest[range];
    if (first == null) {
      earliest[range] = new Edge().keep(row, place);
    } else if (last == null) {
      boolean earlier = first.compareTo(row, place) > 0;
      earliest[range] = earlier ? new Edge().keep(row, place) : first;
      latest[range] = earlier ? first : new Edge().keep(row, place);
    } else {
      Edge displaced =
          first.compareTo(row, place) > 0 ? first : last.compareTo(row, place) < 0 ? last : null;
      if (displaced == null) {
        send(row, place, range, range, range);
      } else {
        send(displaced.row, displaced.place, range, range, range);
        displaced.keep(row, place);
      }
    }
  }

  /** Sends each edge row as far as the next range that has right rows from this mapper. */
  void sendEdges() throws IOException, InterruptedException {
    int[] filled =
        IntStream.range(0, buckets.length).filter(range -> earliest[range] != null).toArray();
    for (int i = 0; i < filled.length; i++) {
      int range = filled[i];
      int below = nearest == Direction.BACKWARD ? range : i == 0 ? 0 : filled[i - 1];
      int above =
          nearest == Direction.FORWARD
              ? range
              : i == filled.length - 1 ? buckets.length - 1 : filled[i + 1];
      Edge first = requireNonNull(earliest[range]);
      Edge last = latest[range];
      send(first.row, first.place, range, below, last == null ? above : range);
      if (last != null) {
        send(last.row, last.place, range, range, above);
      }
    }
    Arrays.fill(earliest, null);
    Arrays.fill(latest, null);
  }

  /** A copy of a row. */
  private static final class Edge {
    private final InputRow row = new InputRow();
    private final ByteBuilder bytes = new ByteBuilder();
    private long place;

    Edge keep(InputRow other, long otherPlace) {
      bytes.clear();
      bytes.writeCounted(other.key);
      bytes.writeCounted(other.order);
      bytes.writeCounted(other.value);
      byte[] all = bytes.array();
      row.value.setCounted(all, row.order.setCounted(all, row.key.setCounted(all, 0)));
      place = otherPlace;
      return this;
    }

    int compareTo(InputRow other, long otherPlace) {
      int byOrder = row.order.compareTo(other.order);
      return byOrder != 0 ? byOrder : Long.compare(place, otherPlace);
    }
  }
}
