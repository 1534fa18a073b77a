package dev.tagjoin.internal.exchange.shuffle;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BatchRows;
import dev.tagjoin.internal.buildside.BloomFilter;
import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.operator.io.InputRow;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.stage.HotKeys;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import dev.tagjoin.internal.task.Assignment;
import dev.tagjoin.internal.task.CacheFiles;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.RowCodec;
import dev.tagjoin.internal.vector.Selection;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Sends a mapper's rows to their buckets: pruned by the Bloom filter, and spread if their key is
 * hot.
 */
public final class Router implements Task.Sender {
  private static final long MAX_ENCODED_BYTES = 4 << 20;

  private final Task task;
  private final Exchange exchange;
  private final Needs needs;
  private final Shuffle shuffle;
  private final int buckets;
  private final HotKeys hotKeys;
  private final int[] nextShard;
  private final @Nullable Ranges[] ranges;
  private final boolean pairwise;
  private final RowCodec[] codecs;
  private final Selection kept = new Selection();
  private final long[] hashes = new long[Batch.MAX_ROWS];
  private final InputRow current = new InputRow();
  private final InputRow enveloped = new InputRow();
  private final ByteBuilder envelope = new ByteBuilder();
  private @Nullable BloomFilter filter;
  private boolean prunes;
  private int source = -1;
  private long place;

  /** A strategy's way of sending rows. */
  public interface Shuffle {
    /** Announces the source whose rows follow. Its number is their tag. */
    void start(int source) throws IOException, InterruptedException;

    /** {@code place} orders a source's rows as the input does. */
    void send(InputRow row, long place, int bucket) throws IOException, InterruptedException;
  }

  public Router(Task task, Shuffle shuffle) {
    this.task = task;
    this.shuffle = shuffle;
    exchange = task.mainStep().exchange();
    needs = task.mainStep().join().needs();
    pairwise = needs.isPairwise();
    buckets = exchange.sizes().buckets();
    hotKeys = exchange.hotKeys();
    nextShard = new int[hotKeys.spreads().size()];
    ranges = new Ranges[nextShard.length];
    codecs = new RowCodec[exchange.arrival().size()];
    Arrays.setAll(codecs, each -> new RowCodec(task.mainStep().join().rowType(each)));
  }

  /** Reads the task's input and sends what reaches the shuffle. */
  public void routeAll() throws IOException, InterruptedException {
    for (Assignment part : task.assignments()) {

      route(part);
    }
    sendEdges();
  }

  /** Reads and sends one chunk. It is for a caller that spreads no key. */
  public void route(Assignment part) throws IOException, InterruptedException {
    place = Envelope.place(part.ordinal(), 0);
    task.read(part, this);
  }

  private void start(int next) throws IOException, InterruptedException {
    if (next != source) {
      source = next;
      shuffle.start(source);
    }
    prunes = exchange.filterWords() > 0 && source == exchange.probeSource();
    if (prunes && filter == null) {
      filter =
          new BloomFilter(exchange.filterWords())
              .addAll(CacheFiles.find(task.spec().folders().filter(), task.conf()), task.conf());
    }
  }

  // Only right rows wait at the edges of a range.

  private void sendEdges() throws IOException, InterruptedException {
    for (Ranges each : ranges) {
      if (each != null) {
        start(1);
        each.sendEdges();
      }
    }
  }

  @Override
  public void send(int own, BatchRows rows) throws IOException, InterruptedException {
    start(own);
    KeyedBatch batch = rows.batch();
    BytesVector keys = rows.keysAsBytes();
    for (int row = 0; row < batch.size(); row++) {
      hashes[row] = Words.hash(keys.bytes, keys.starts[row], keys.lengths[row]);
    }
    // A dictionary may repeat one long value in every row.
    long most = Math.max(1, MAX_ENCODED_BYTES / Math.max(1, rows.largestRow()));
    int count = 0;
    for (int row = 0; row < batch.size(); row++) {
      if (batch.hasNullKey(row)) {
        continue;
      }
      if (prunes && !requireNonNull(filter).mayHave(hashes[row])) {
        task.matcher().unmatched(source, rows, row);
        continue;
      }
      kept.rows[count++] = row;
      if (count == most) {
        route(batch, keys, count);
        count = 0;
      }
    }
    route(batch, keys, count);
  }

  private void route(KeyedBatch batch, BytesVector keys, int count)
      throws IOException, InterruptedException {
    BytesVector values =
        codecs[source].encode(count == batch.size() ? batch.rows : kept.of(batch.rows, count));
    current.order.length = 0;
    current.end.length = 0;
    for (int index = 0; index < count; index++) {
      int row = kept.rows[index];
      keys.view(row, current.key);
      values.view(index, current.value);
      if (batch.order != null) {
        batch.order.view(row, current.order);
      }
      if (batch.end != null) {
        batch.end.view(row, current.end);
      }
      place++;
      int home = Words.place(hashes[row], buckets);
      int spread = nextShard.length == 0 ? -1 : hotKeys.indexOf(hashes[row]);
      if (spread < 0) {
        send(current, Envelope.SOLE, place, home);
      } else {
        spread(current, home, spread);
      }
    }
  }

  private void spread(InputRow row, int home, int index) throws IOException, InterruptedException {
    HotKeys.Spread spread = hotKeys.spreads().get(index);
    if (!spread.cuts().isEmpty()) {
      Ranges own = ranges[index];
      if (own == null) {
        Spreading.Axis axis = requireNonNull(((Spreading.Dealt) needs.spreading()).axis());
        own = new Ranges(spread, home, exchange.sizes(), axis.nearest(), this);
        ranges[index] = own;
      }
      own.send(source, row, place);
    } else if (needs.spreading() == Spreading.Plain.BY_ORDER) {

      send(
          row,
          Envelope.SOLE,
          place,
          (home + Words.place(row.order.hash(), spread.shards())) % buckets);
    } else if (source == spread.dealtSource()) {
      send(row, Envelope.SOLE, place, (home + nextShard[index]) % buckets);
      nextShard[index] = (nextShard[index] + 1) % spread.shards();
    } else {
      for (int shard = 0; shard < spread.shards(); shard++) {
        send(row, shard == 0 ? Envelope.HOME : Envelope.COPY, place, (home + shard) % buckets);
      }
    }
  }

  void send(InputRow row, int share, long rowPlace, int bucket)
      throws IOException, InterruptedException {
    if (!pairwise) {
      shuffle.send(row, rowPlace, bucket);
      return;
    }
    Envelope.write(row, share, needs.needsPlace(source), rowPlace, envelope);
    envelope.viewIn(enveloped.value);
    enveloped.key.set(row.key);
    enveloped.order.set(row.order);
    shuffle.send(enveloped, rowPlace, bucket);
  }
}
