package dev.tagjoin.internal.object;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.column.KeyEncoder;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.operator.io.SourceReader;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Queue;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Gives the batches of one chunk their keys, for one source or for several that share its lines
 * through a tagger. The user's functions run in one loop over each batch.
 */
final class RecordBatches implements SourceReader {
  private static final int NOBODY = -1;

  private final Chunk chunk;
  private final BatchReader batches;
  private final Owner<?>[] owners;
  private final List<TagClaim> claims;
  // Every reader of a mixed input meets a line of no source, and only one may report it.
  private final int ownerOfStrays;
  private final Queue<Fault> faults = new ArrayDeque<>();
  private Runnable onRow = () -> {};
  private Batch batch = new Batch(0);
  private int records;
  private long ruledOut;
  private int nextOwner;
  private int owner;

  private record Fault(int owner, BadRow row) {}

  RecordBatches(List<RecordInput<?>> sources, Chunk chunk, TaskContext context)
      throws IOException, InterruptedException {
    this.chunk = chunk;
    owners = sources.stream().map(source -> new Owner<>(source)).toArray(Owner<?>[]::new);
    claims = sources.stream().map(RecordInput::claim).filter(Objects::nonNull).toList();
    ownerOfStrays = claims.isEmpty() ? 0 : Iterables.indexOf(claims, TagClaim::reportsStrays);
    nextOwner = owners.length;
    batches = sources.get(0).store().read(chunk, context, () -> onRow.run());
  }

  @Override
  public @Nullable KeyedBatch next(Runnable eachRow) throws IOException {
    onRow = eachRow;
    if (nextOwner == owners.length && !readBatch()) {
      return null;
    }
    Fault fault = faults.poll();
    owner = fault == null ? nextOwner++ : fault.owner;
    if (fault != null) {
      throw fault.row;
    }
    KeyedBatch keyed = owners[owner].keyed();
    keyed.records = owner == 0 ? records : 0;
    return keyed;
  }

  private boolean readBatch() throws IOException {
    owner = Math.max(0, ownerOfStrays);
    Batch next = ownerOfStrays == NOBODY ? batches.nextSound() : batches.next();
    if (next == null) {
      return false;
    }
    batch = next;
    for (Owner<?> each : owners) {
      each.start();
    }
    for (int row = 0; row < batch.size && !owners[0].isKeyed(); row++) {
      onRow.run();
      int taker = ownerOfStrays;
      try {
        taker = claims.isEmpty() ? 0 : ownerOf(row);
        if (taker != NOBODY) {
          owners[taker].take(row);
        }
      } catch (BadRow bad) {
        if (taker != NOBODY) {
          faults.add(new Fault(taker, bad));
        }
      }
    }
    long dropped = batches.passedOver(PassedOver.RULED_OUT) - ruledOut;
    ruledOut += dropped;
    records = batch.size - faults.size() + (int) Math.min(Batch.MAX_ROWS, dropped);
    nextOwner = 0;
    return true;
  }

  private int ownerOf(int row) throws BadRow {
    int tag;
    try {
      Path file = ((TextChunk) chunk).text().path();
      tag = claims.get(0).tagger().tag(ByteStore.bytesAt(batch, row).text(), file);
    } catch (Exception e) {
      throw thrown("the tagger", row, e);
    }
    if (tag < 0) {
      throw batches.bad(row, "the tagger gives it to no source.", null);
    }
    for (int index = 0; index < owners.length; index++) {
      if (claims.get(index).tag() == tag) {
        return index;
      }
    }
    return NOBODY;
  }

  private BadRow thrown(String function, int row, Exception cause) {
    return batches
        .bad(row, function + " threw " + Display.plain(cause.toString()), cause)
        .ofUsersCode();
  }

  @Override
  public int owner() {
    return owner;
  }

  @Override
  public long consumed() throws IOException {
    return batches.consumed();
  }

  @Override
  public long passedOver(PassedOver kind, int source) {
    return (source == 0 ? batches.passedOver(kind) : 0)
        + (kind == PassedOver.RULED_OUT ? owners[source].filtered : 0);
  }

  @Override
  public void close() throws IOException {
    batches.close();
  }

  /** Runs one source's functions. */
  private final class Owner<T> {
    private final RecordInput<T> source;
    private final RecordStore.View<T> view;
    private final Extraction<T>.Keys keys;
    private final boolean needsRecords;
    private final @Nullable KeyEncoder encoder;
    // The encoder leaves out rows whose key is bad, which are faults unless a filter drops them.
    private final NavigableMap<Integer, String> badKeys = new TreeMap<>();
    private final int[] encodedRows = new int[Batch.MAX_ROWS];
    private final Gather keptKeys = new Gather();
    private @Nullable KeyedBatch encoded;
    private int badKeysSoFar;
    private int kept;
    private long filtered;

    Owner(RecordInput<T> source) {
      this.source = source;
      view = source.store().view(RecordStore.Use.KEYS);
      keys = source.extraction().new Keys();
      encoder = source.columnKey() == null ? null : source.columnKey().open();
      needsRecords =
          !source.filters().isEmpty()
              || !source.extraction().isEmpty()
              || (encoder == null && source.lineKey() == null);
    }

    void start() {
      keys.clear();
      badKeys.clear();
      badKeysSoFar = 0;
      kept = 0;
      encoded = encoder == null ? null : encoder.encode(batch, badKeys::put);
      if (needsRecords) {
        view.show(batch, 0);
      }
    }

    /** Returns whether the key columns have said all there is to say of the batch. */
    boolean isKeyed() {
      return encoded != null && !needsRecords && badKeys.isEmpty();
    }

    void take(int row) throws BadRow {
      String badKey = badKeys.isEmpty() ? null : badKeys.get(row);
      badKeysSoFar += badKey == null ? 0 : 1;
      if (!passesFunctions(row)) {
        filtered++;
      } else if (badKey != null) {
        throw batches.bad(row, badKey, null);
      } else {
        encodedRows[kept++] = row - badKeysSoFar;
        keys.keep(row, encoded != null && encoded.hasNullKey(row - badKeysSoFar));
      }
    }

    private boolean passesFunctions(int row) throws BadRow {
      T record = needsRecords ? parse(row) : null;
      String function = "a filter";
      try {
        for (int i = 0; record != null && i < source.filters().size(); i++) {
          if (!source.filters().get(i).apply(record)) {
            return false;
          }
        }
        function = "an extractor";
        if (record != null) {
          keys.extract(record);
        }
        if (source.lineKey() != null) {
          keys.extractKey(source.lineKey(), ByteStore.bytesAt(batch, row).text());
        }
        return true;
      } catch (InvalidJoinException e) {
        throw e;
      } catch (Exception e) {
        throw thrown(function, row, e);
      }
    }

    private T parse(int row) throws BadRow {
      try {
        return requireNonNull(view.get(row), "the parser returned null");
      } catch (Exception e) {
        throw batches.bad(row, Display.plain(e.toString()), e);
      }
    }

    KeyedBatch keyed() {
      if (isKeyed()) {
        return requireNonNull(encoded);
      }
      KeyedBatch keyed = keys.of(batch);
      if (encoded != null) {
        keyed.keys = keptKeys.of(encoded.keys, encodedRows, kept);
      }
      return keyed;
    }
  }
}
