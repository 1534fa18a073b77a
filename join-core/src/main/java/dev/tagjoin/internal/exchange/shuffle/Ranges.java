package dev.tagjoin.internal.exchange.shuffle;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.columnar.BlockReader;
import dev.tagjoin.internal.columnar.BlockWriter;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.stage.HotKeys;
import dev.tagjoin.internal.stage.Sizes;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Selection;
import dev.tagjoin.option.Direction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sends the rows of a key that is cut into ranges of values. An interval goes to each range that it
 * spans. Where a left row looks for its nearest right row, the right rows at the edges of a range
 * also serve its neighbours, so the earliest and latest so far are held back until the mapper has
 * seen all its rows.
 */
final class Ranges {
  private static final int RIGHT = 1;

  private final long[] cuts;
  private final int[] buckets;
  private final Router router;
  private final @Nullable Edge[] earliest;
  private final @Nullable Edge[] latest;
  private final @Nullable Direction nearest;
  private final List<Edge> inBatch = new ArrayList<>();
  private final Selection selection = new Selection();
  private final BlockWriter writer = new BlockWriter();
  private final BlockReader reader;
  private final Slice view = new Slice();

  Ranges(HotKeys.Spread spread, int home, Sizes sizes, @Nullable Direction nearest, Router router) {
    this.router = router;
    reader = new BlockReader(router.columnsOf(RIGHT).layouts());
    cuts = spread.cuts().toArray();
    this.nearest = nearest;
    earliest = new Edge[spread.shards()];
    latest = new Edge[spread.shards()];
    buckets = new int[spread.shards()];
    Arrays.setAll(
        buckets,
        range -> (home + placeOf(range, spread.shards(), sizes.reducers())) % sizes.buckets());
  }

  /**
   * Deals ranges to the reducers two at a time, as far as whole rounds go. Where a sample saw a
   * sorted input only here and there, full and empty ranges take turns, so neighbours even each
   * other out. And far ranges differ in how dense their values are, so each reducer gets some from
   * everywhere.
   */
  private static int placeOf(int range, int ranges, int reducers) {
    int round = range / (2 * reducers);
    boolean isWhole = round < ranges / (2 * reducers);
    return isWhole ? (2 * round + range % 2) * reducers + range / 2 % reducers : range;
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

  /** Sends a row of the router's batch, or holds it back. */
  void send(int source, KeyedBatch batch, int row, long place)
      throws IOException, InterruptedException {
    int range = rangeOf(requireNonNull(batch.order).view(row, view));
    if (nearest != null && source == RIGHT) {
      offer(row, place, range);
      return;
    }
    int last =
        batch.end == null || batch.end.lengths[row] == 0
            ? range
            : Math.max(range, rangeOf(batch.end.view(row, view)));
    for (int each = range; each <= last; each++) {
      router.pick(row, shareOf(each, range, range == last), place, buckets[each]);
    }
  }

  private static int shareOf(int range, int home, boolean isAlone) {
    return isAlone ? Envelope.SOLE : range == home ? Envelope.HOME : Envelope.COPY;
  }

  private void send(Edge edge, int home, int first, int last)
      throws IOException, InterruptedException {
    for (int range = first; range <= last; range++) {
      int share = shareOf(range, home, first == last);
      if (edge.row == Edge.COPIED) {
        router.sendHeld(
            RIGHT, reader.read(edge.block.viewIn(new Slice())), share, edge.place, buckets[range]);
      } else {
        router.pick(edge.row, share, edge.place, buckets[range]);
      }
    }
  }

  // The caller has pointed the view at the row's order. A range that has one row so far has an
  // earliest and no latest.
  private void offer(int row, long place, int range) throws IOException, InterruptedException {
    Edge first = earliest[range];
    Edge last = latest[range];
    if (first == null) {
      earliest[range] = keep(new Edge(), row, place);
    } else if (last == null) {
      boolean earlier = first.compareTo(view, place) > 0;
      earliest[range] = earlier ? keep(new Edge(), row, place) : first;
      latest[range] = earlier ? first : keep(new Edge(), row, place);
    } else {
      Edge displaced =
          first.compareTo(view, place) > 0 ? first : last.compareTo(view, place) < 0 ? last : null;
      if (displaced == null) {
        router.pick(row, Envelope.SOLE, place, buckets[range]);
      } else {
        send(displaced, range, range, range);
        keep(displaced, row, place);
      }
    }
  }

  private Edge keep(Edge edge, int row, long place) {
    if (edge.row == Edge.COPIED) {
      inBatch.add(edge);
    }
    edge.row = row;
    edge.place = place;
    edge.order.set(view);
    return edge;
  }

  /** Copies the edges that lie in the router's batch, before that ends. */
  void copyEdges(Batch flattened) {
    for (Edge edge : inBatch) {
      selection.rows[0] = edge.row;
      edge.block.clear();
      writer.write(selection.of(flattened, 1), edge.block);
      edge.order.set(Slice.of(edge.order.copy()));
      edge.row = Edge.COPIED;
    }
    inBatch.clear();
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
      send(first, range, below, last == null ? above : range);
      if (last != null) {
        send(last, range, range, above);
      }
    }
    Arrays.fill(earliest, null);
    Arrays.fill(latest, null);
  }

  /** A row that is held back: by its position while its batch lasts, and then as a copy. */
  private static final class Edge {
    static final int COPIED = -1;

    final Slice order = new Slice();
    final ByteBuilder block = new ByteBuilder();
    int row = COPIED;
    long place;

    int compareTo(Slice otherOrder, long otherPlace) {
      int byOrder = order.compareTo(otherOrder);
      return byOrder != 0 ? byOrder : Long.compare(place, otherPlace);
    }
  }
}
