package dev.tagjoin.internal.exchange.lookup;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.ColumnRows;
import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Varints;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.RowBuffer;
import dev.tagjoin.internal.vector.RowCodec;
import dev.tagjoin.internal.vector.Selection;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The build rows of a step without a shuffle, in columns and by their keys. The client reads them,
 * which shows whether they fit.
 */
public final class Lookup {
  private final PlannedStep step;
  private final Needs needs;
  private final ColumnRows[] rows;
  private @Nullable KeyIndex index;
  private @Nullable Ranking ranking;

  /** {@code expected} is about how many rows each source has, or 0. */
  public Lookup(PlannedStep step, IntUnaryOperator expected) {
    this.step = step;
    JoinSpec join = step.join();
    needs = join.needs();
    Layout keys = join.keyStyle() == KeyStyle.WHOLE ? Layout.WHOLE : Layout.BYTES;
    rows = new ColumnRows[join.size()];
    Arrays.setAll(
        rows,
        source ->
            new ColumnRows(
                keys, needs.isPairwise(), join.rowType(source), expected.applyAsInt(source)));
  }

  /** Estimates what a row takes in a lookup beside its columns and its key. */
  public static int indexBytesPerRow(JoinSpec join) {
    return (join.keyStyle() == KeyStyle.WHOLE ? KeyIndex.WHOLE_ROW_BYTES : KeyIndex.ROW_BYTES)
        + (join.needs().isPairwise() ? Ranking.ROW_BYTES : 0);
  }

  /** Adds one source's rows, beside other threads' feeds. */
  public final class Feed {
    private final ColumnRows target;
    private final Selection keyed = new Selection();
    private final LongVector places = new LongVector(Layout.WHOLE);
    private final boolean needsPlaces;
    private long place;

    /** The feeds of a source are numbered in the order of their rows in the input. */
    public Feed(int source, int number) {
      target = rows[source];
      needsPlaces = needs.needsPlace(source);
      place = Envelope.place(number, 0);
    }

    /** Adds the rows that can match. */
    public void add(KeyedBatch batch) {
      places.reserve(batch.size());
      int count = 0;
      for (int row = 0; row < batch.size(); row++) {
        places.values[row] = needsPlaces ? place++ : 0;
        keyed.rows[count] = row;
        count += batch.hasNullKey(row) ? 0 : 1;
      }
      Batch stored = ColumnRows.toStored(batch, needs.isPairwise(), places);
      target.add(count == batch.size() ? stored : keyed.of(stored, count));
    }
  }

  /**
   * Ends the adding, indexes the rows, and lines them up by key. It may take so many more bytes to
   * make probes faster.
   */
  public void seal(long spareBytes) throws IOException {
    Arrays.stream(rows).forEach(ColumnRows::seal);
    int[] sizes = Arrays.stream(rows).mapToInt(ColumnRows::size).toArray();
    KeyIndex built =
        needs.isPairwise() ? KeyIndex.of(views(), sizes) : KeyIndex.forMoving(views(), sizes);
    index = built;
    for (int source : step.exchange().buildSources()) {
      ranking = needs.isPairwise() ? share().pairing(needs.rowOrder(), source).ranking() : null;
      int[] slots = built.takeSlots(source);
      rows[source].pack(
          ranking == null ? slots : ranking.takeSlots(sizes[source]),
          spareBytes / step.exchange().buildSources().size());
    }
  }

  private RowStore[] views() {
    return Arrays.stream(rows).map(each -> each.new View()).toArray(RowStore[]::new);
  }

  /** Returns the bytes that it takes, or will take once it is sealed. */
  public long memory() {
    long bytes = 0;
    long count = 0;
    for (ColumnRows each : rows) {
      bytes += each.memory();
      count += each.size();
    }
    return bytes
        + (index == null
            ? count * indexBytesPerRow(step.join())
            : index.memory() + (ranking == null ? 0 : count * Ranking.ROW_BYTES));
  }

  /**
   * Returns the bytes of a copy that is {@linkplain #read read} from a file, which has no
   * dictionaries.
   */
  public long memoryOfCopy() {
    return memory()
        + Arrays.stream(rows).mapToLong(each -> each.unsharedMemory() - each.memory()).sum();
  }

  /** Returns the lookup's rows with fresh counts, for one task. */
  public BuildSide share() {
    return new BuildSide(views(), requireNonNull(index), ranking);
  }

  /** Writes each source's number of rows, and then each row after its length. */
  public void write(Path file, Configuration conf) throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(Storage.create(file, conf), 1 << 16))) {
      for (ColumnRows source : rows) {
        out.writeInt(source.size());
      }
      for (ColumnRows source : rows) {
        write(source, out);
      }
    }
  }

  private static void write(ColumnRows source, DataOutputStream out) throws IOException {
    RowCodec codec = new RowCodec(source.storedType());
    ColumnRows.View view = source.new View();
    long rowBytes = view.largestRow() + (long) Long.BYTES * source.storedType().width();
    int step = (int) Longs.constrainToRange(4L * Batch.FULL_BYTES / rowBytes, 1, Batch.MAX_ROWS);
    for (int first = 0; first < source.size(); first += step) {
      int count = Math.min(step, source.size() - first);
      BytesVector encoded = codec.encode(view.gatherStored(first, count));
      for (int row = 0; row < count; row++) {
        Varints.write(out, encoded.lengths[row]);
        out.write(encoded.bytes, encoded.starts[row], encoded.lengths[row]);
      }
    }
  }

  /**
   * Builds a lookup with the same keys and rows, in the same order, as the one that was written.
   */
  public static Lookup read(PlannedStep step, Path file, Configuration conf) throws IOException {
    try (DataInputStream in =
        new DataInputStream(new BufferedInputStream(Storage.open(file, conf), 1 << 16))) {
      int[] sizes = new int[step.join().size()];
      for (int source = 0; source < sizes.length; source++) {
        sizes[source] = in.readInt();
      }
      Lookup lookup = new Lookup(step, source -> sizes[source]);
      for (int source = 0; source < sizes.length; source++) {
        read(in, sizes[source], lookup.rows[source]);
      }
      lookup.seal(Math.max(0, step.exchange().sizes().memory() - lookup.memory()));
      return lookup;
    }
  }

  private static void read(DataInputStream in, int size, ColumnRows into) throws IOException {
    RowBuffer batches = new RowBuffer(into.storedType());
    for (int row = 0; row < size; row++) {
      if (batches.add(in, Varints.read(in)) || row == size - 1) {
        into.add(batches.take());
      }
    }
  }
}
