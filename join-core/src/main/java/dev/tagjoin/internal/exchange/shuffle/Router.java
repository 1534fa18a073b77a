package dev.tagjoin.internal.exchange.shuffle;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.buildside.BatchRows;
import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.buildside.KeyedColumns;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.hash.BloomFilter;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.stage.HotKeys;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import dev.tagjoin.internal.task.Assignment;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Selection;
import dev.tagjoin.option.Strategy;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sends a mapper's rows to their buckets: pruned by the Bloom filter, and spread if their key is
 * hot. It only picks rows by their positions, and leaves their columns to the shuffle.
 */
public final class Router implements Task.Sender {
  private static final long MAX_SENT_BYTES = 4 << 20;

  private final Task task;
  private final Exchange exchange;
  private final Needs needs;
  private final Shuffle shuffle;
  private final int buckets;
  private final HotKeys hotKeys;
  private final int[] nextShard;
  private final @Nullable Ranges[] ranges;
  private final KeyedColumns[] columns;
  private final long[] hashes = new long[Batch.MAX_ROWS];
  private final boolean[] mayMatch = new boolean[Batch.MAX_ROWS];
  private final Slice order = new Slice();

  // The picked rows of the batch at hand wait here, each with its bucket, place and share.
  private final Selection picked = new Selection();
  private final int[] pickedBuckets = new int[Batch.MAX_ROWS];
  private final LongVector places = new LongVector(Layout.WHOLE).reserve(Batch.MAX_ROWS);
  private final LongVector shares = new LongVector(Layout.WHOLE).reserve(Batch.MAX_ROWS);
  private int pickedCount;
  private int mostPicked;
  private Batch flattened = new Batch(0);

  private @Nullable BloomFilter filter;
  private boolean keepsPlaces;
  private int source = -1;
  private long place;

  /** A strategy's way of sending rows. */
  public interface Shuffle {
    /**
     * Sends rows of a source, whose number is their tag.
     *
     * @param rows their {@link KeyedColumns}
     * @param buckets the bucket of each
     */
    void send(int source, Batch rows, int[] buckets) throws IOException, InterruptedException;
  }

  public Router(Task task, Shuffle shuffle) {
    this.task = task;
    this.shuffle = shuffle;
    exchange = task.mainStep().exchange();
    needs = task.mainStep().join().needs();
    buckets = exchange.sizes().buckets();
    hotKeys = exchange.hotKeys();
    nextShard = new int[hotKeys.spreads().size()];
    ranges = new Ranges[nextShard.length];
    columns = new KeyedColumns[exchange.arrival().size()];
    Arrays.setAll(columns, task.mainStep().join()::keyedColumns);
  }

  /** Reads the task's input and sends what reaches the shuffle. */
  public void routeAll() throws IOException, InterruptedException {
    for (Assignment part : task.assignments()) {
      route(part);
    }
    for (Ranges each : ranges) {
      if (each != null) {
        each.sendEdges();
      }
    }
  }

  /** Reads and sends one chunk. It is for a caller that spreads no key. */
  public void route(Assignment part) throws IOException, InterruptedException {
    place = Envelope.place(part.ordinal(), 0);
    task.read(part, this);
  }

  @Override
  public void send(int own, BatchRows rows) throws IOException, InterruptedException {
    source = own;
    KeyedBatch batch = rows.batch();
    flattened = columns[source].flatten(batch);
    keepsPlaces =
        needs.needsPlace(source) || nextShard.length > 0 || exchange.strategy() == Strategy.SORTED;
    // A dictionary may repeat one long value in every row.
    mostPicked =
        (int)
            Longs.constrainToRange(
                MAX_SENT_BYTES / Math.max(1, rows.largestRow()), 1, Batch.MAX_ROWS);
    rows.hashKeys(hashes);
    boolean prunes = exchange.filterWords() > 0 && source == exchange.last();
    if (prunes) {
      filter = filter == null ? task.filter() : filter;
      filter.mayHave(hashes, batch.size(), mayMatch);
    }
    for (int row = 0; row < batch.size(); row++) {
      if (batch.hasNullKey(row)) {
        continue;
      }
      if (prunes && !mayMatch[row]) {
        task.matcher().unmatched(source, rows, row);
        continue;
      }
      place++;
      int home = Words.place(hashes[row], buckets);
      int spread = nextShard.length == 0 ? -1 : hotKeys.indexOf(hashes[row]);
      if (spread < 0) {
        pick(row, Envelope.SOLE, place, home);
      } else {
        spread(batch, row, home, spread);
      }
    }
    sendPicked();
    for (Ranges each : ranges) {
      if (each != null) {
        each.copyEdges(flattened);
      }
    }
  }

  private void spread(KeyedBatch batch, int row, int home, int index)
      throws IOException, InterruptedException {
    HotKeys.Spread spread = hotKeys.spreads().get(index);
    if (!spread.cuts().isEmpty()) {
      Ranges own = ranges[index];
      if (own == null) {
        Spreading.Axis axis = requireNonNull(((Spreading.Dealt) needs.spreading()).axis());
        own = new Ranges(spread, home, exchange.sizes(), axis.nearest(), this);
        ranges[index] = own;
      }
      own.send(source, batch, row, place);
    } else if (needs.spreading() == Spreading.Plain.BY_ORDER) {
      long hash = requireNonNull(batch.order).view(row, order).hash();
      pick(row, Envelope.SOLE, place, (home + Words.place(hash, spread.shards())) % buckets);
    } else if (source == spread.dealtSource()) {
      pick(row, Envelope.SOLE, place, (home + nextShard[index]) % buckets);
      nextShard[index] = (nextShard[index] + 1) % spread.shards();
    } else {
      for (int shard = 0; shard < spread.shards(); shard++) {
        pick(row, shard == 0 ? Envelope.HOME : Envelope.COPY, place, (home + shard) % buckets);
      }
    }
  }

  /** Sends a row of the batch at hand to a bucket. */
  void pick(int row, int share, long rowPlace, int bucket)
      throws IOException, InterruptedException {
    picked.rows[pickedCount] = row;
    pickedBuckets[pickedCount] = bucket;
    places.values[pickedCount] = rowPlace;
    shares.values[pickedCount] = share;
    if (++pickedCount == mostPicked) {
      sendPicked();
    }
  }

  private void sendPicked() throws IOException, InterruptedException {
    if (pickedCount == 0) {
      return;
    }
    Batch rows = picked.of(flattened, pickedCount);
    if (keepsPlaces) {
      columns[source].setPlaces(rows, places);
    }
    columns[source].setShares(rows, shares);
    pickedCount = 0;
    shuffle.send(source, rows, pickedBuckets);
  }

  /** Returns the columns in which a source's rows are sent. */
  KeyedColumns columnsOf(int of) {
    return columns[of];
  }

  /** Sends a batch of one row that was held back. */
  void sendHeld(int of, Batch row, int share, long rowPlace, int bucket)
      throws IOException, InterruptedException {
    columns[of].setPlaces(row, vectorOf(rowPlace));
    columns[of].setShares(row, vectorOf(share));
    shuffle.send(of, row, new int[] {bucket});
  }

  private static LongVector vectorOf(long value) {
    LongVector vector = new LongVector(Layout.WHOLE).reserve(1);
    vector.values[0] = value;
    return vector;
  }
}
