package dev.tagjoin.internal.exchange.lookup;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.ColumnRows;
import dev.tagjoin.internal.buildside.Envelope;
import dev.tagjoin.internal.buildside.KeyIndex;
import dev.tagjoin.internal.buildside.KeyedColumns;
import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.columnar.BlockReader;
import dev.tagjoin.internal.columnar.BlockWriter;
import dev.tagjoin.internal.columnar.DictionaryCoder;
import dev.tagjoin.internal.columnar.HeldColumns;
import dev.tagjoin.internal.hash.DistinctKeys;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import dev.tagjoin.internal.vector.Selection;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The build rows of a step without a shuffle, in columns and by their keys. The client reads them,
 * which shows whether they fit.
 */
public final class Lookup {
  private static final int PROBES_WORTH_PACKING = 3;

  /** The columns of fewer rows stay in the processor's cache, however they are held. */
  private static final int UNCACHED_ROWS = 1 << 16;

  private final PlannedStep step;
  private final Needs needs;
  private final ColumnRows[] rows;
  private final DistinctKeys distinctKeys = new DistinctKeys();
  private @Nullable KeyIndex index;
  private @Nullable Ranking ranking;

  /** {@code expected} is about how many rows each source has, or 0. */
  public Lookup(PlannedStep step, IntUnaryOperator expected) {
    this.step = step;
    JoinSpec join = step.join();
    needs = join.needs();
    rows = new ColumnRows[join.size()];
    Arrays.setAll(
        rows, source -> new ColumnRows(join.keyedColumns(source), expected.applyAsInt(source)));
  }

  /** Prepares for about so many probe rows, with a budget for each source, before the first row. */
  public void prepare(long probeRows, IntFunction<HeldColumns.Budget> budgets) {
    boolean willBePacked =
        isPacked(probeRows, held().stream().mapToLong(HeldColumns::expected).sum());
    for (int source = 0; source < rows.length; source++) {
      if (rows[source].held().expected() >= UNCACHED_ROWS) {
        rows[source].planRoom(willBePacked, budgets.apply(source));
      }
    }
  }

  /** Estimates what a row takes in a lookup beside its columns and its key. */
  public static int indexBytesPerRow(JoinSpec join) {
    return (join.keyStyle().isWhole() ? KeyIndex.WHOLE_ROW_BYTES : KeyIndex.ROW_BYTES)
        + (join.needs().isPairwise() ? Ranking.ROW_BYTES : 0);
  }

  /** Adds one source's rows, beside other threads' feeds. */
  public final class Feed {
    private final HeldColumns target;
    private final KeyedColumns columns;
    private final UnaryOperator<KeyedBatch> combiner;
    private final Selection keyed = new Selection();
    private final LongVector places = new LongVector(Layout.WHOLE);
    private final Map<Integer, DictionaryCoder> coders = new HashMap<>();
    private final boolean needsPlaces;
    private final boolean holdsNullKeys = step.holdsNullKeys();
    private long place;

    public Feed(int source) {
      target = rows[source].held();
      columns = step.join().keyedColumns(source);
      combiner = step.join().operator().combiner(source);
      needsPlaces = needs.needsPlace(source);

      for (int column = columns.firstColumn(); column < target.width(); column++) {
        if (target.expected() >= UNCACHED_ROWS && columns.layouts().get(column) == Layout.BYTES) {
          coders.put(column, new DictionaryCoder());
        }
      }
    }

    /** Says which chunk the next rows are of. Chunks are numbered in the order of the input. */
    public void startChunk(int number) {
      place = Envelope.place(number, 0);
    }

    /** Adds the rows that can match, and the others if the step holds those too. */
    public void add(KeyedBatch read) {
      KeyedBatch batch = combiner.apply(read);
      places.reserve(batch.size());
      int count = 0;
      for (int row = 0; row < batch.size(); row++) {
        places.values[row] = needsPlaces ? place++ : 0;
        keyed.rows[count] = row;
        count += batch.hasNullKey(row) && !holdsNullKeys ? 0 : 1;
        if (holdsNullKeys && batch.hasNullKey(row)) {
          requireNonNull(batch.order).lengths[row] = 0;
        }
      }
      Batch stored = columns.flatten(batch);
      columns.setPlaces(stored, places);
      coders.forEach(
          (column, coder) ->
              stored.columns[column] = coder.code(stored.columns[column], stored.size));
      hold(count == batch.size() ? stored : keyed.of(stored, count), target);
    }
  }

  private void hold(Batch stored, HeldColumns into) {
    distinctKeys.add(stored.columns[KeyedColumns.KEY], stored.size);
    into.add(stored);
  }

  /**
   * Ends the adding, and indexes the rows for about so many probe rows. It may take {@code
   * spareBytes} more to make those faster.
   */
  public void seal(long probeRows, long spareBytes) throws IOException {
    held().forEach(HeldColumns::seal);
    long mostBytes = memory() + spareBytes;
    int[] sizes = held().stream().mapToInt(HeldColumns::size).toArray();
    int allRows = Arrays.stream(sizes).sum();
    int mostKeys = (int) Math.min(allRows, distinctKeys.upperEstimate());
    if (step.join().onlyGroups()
        && mostKeys == allRows
        && KeyIndex.areDistinct(views()[0], allRows, mostKeys)) {
      // An index would show only that no rows share a key.
      index = KeyIndex.of(views(), new int[sizes.length]);
      return;
    }
    KeyIndex built = KeyIndex.forMoving(views(), sizes, mostKeys);
    index = built;
    List<Integer> sources = step.exchange().buildSources();
    boolean packs = isPacked(probeRows, allRows);
    if (!packs) {
      built.leaveRows();
    }
    held().forEach(source -> source.settleRecords(mostBytes - memory()));
    if (!packs) {
      return;
    }
    if (needs.isRanked()) {
      // Ranking reads the rows by their slots, and then gives them others.
      built.leaveRows();
      ranking = share().pairing(needs.rowOrder(), sources.get(0)).ranking();
    }
    for (int source : sources) {
      int[] slots = built.takeSlots(source);
      rows[source].pack(
          ranking == null ? slots : ranking.takeSlots(sizes[source]), spareBytes / sources.size());
    }
  }

  // Packing copies every row, which pays for rows that are read several times. A result with the
  // columns of one side alone is mostly that of a semi or an anti join, which reads no row twice.
  private boolean isPacked(long probeRows, long ownRows) {
    JoinSpec join = step.join();
    return needs.isPairwise()
        || (probeRows / Math.max(1, ownRows) >= PROBES_WORTH_PACKING
            && IntStream.range(0, join.size())
                .allMatch(source -> join.rowType(source).width() > 0));
  }

  private List<HeldColumns> held() {
    return Arrays.stream(rows).map(ColumnRows::held).toList();
  }

  private RowStore[] views() {
    return Arrays.stream(rows).map(each -> each.new View()).toArray(RowStore[]::new);
  }

  /** Returns the bytes that it takes, or will take once it is sealed. */
  public long memory() {
    long bytes = 0;
    long count = 0;
    for (HeldColumns each : held()) {
      bytes += each.memory();
      count += each.size();
    }
    return bytes
        + (index == null
            ? count * indexBytesPerRow(step.join())
            : index.memory() + (ranking == null ? 0 : count * Ranking.ROW_BYTES));
  }

  /**
   * Bounds the bytes of a copy that is {@linkplain #read read} from a file, which keeps only small
   * dictionaries.
   */
  public long memoryOfCopy() {
    return memory()
        + held().stream().mapToLong(each -> each.unsharedMemory() - each.memory()).sum();
  }

  public int rowCount() {
    return held().stream().mapToInt(HeldColumns::size).sum();
  }

  public int keyCount() {
    return requireNonNull(index).keyCount();
  }

  /** Returns the lookup's rows with fresh counts, for one task. */
  public BuildSide share() {
    return new BuildSide(views(), requireNonNull(index), ranking);
  }

  /**
   * Writes each source's number of rows, and then the blocks of each, every one after its length.
   */
  public void write(Path file, Configuration conf) throws IOException {
    try (DataOutputStream out =
        new DataOutputStream(
            new BufferedOutputStream(Storage.createScratch(file, conf), 1 << 16))) {
      for (HeldColumns source : held()) {
        out.writeInt(source.size());
      }
      BlockWriter writer = new BlockWriter();
      ByteBuilder block = new ByteBuilder();
      for (HeldColumns source : held()) {
        source.new Reader()
            .forEach(
                batch -> {
                  block.clear();
                  writer.write(batch, block);
                  out.writeInt(block.length());
                  out.write(block.array(), 0, block.length());
                });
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
        BlockReader reader = new BlockReader(step.join().keyedColumns(source).layouts());
        ByteBuilder block = new ByteBuilder();
        for (HeldColumns into = lookup.rows[source].held();
            into.size() < sizes[source];
            block.clear()) {
          block.readFrom(in, in.readInt());
          lookup.hold(reader.read(block.viewIn(new Slice())), into);
        }
      }
      lookup.seal(Long.MAX_VALUE, Math.max(0, step.exchange().sizes().memory() - lookup.memory()));
      return lookup;
    }
  }
}
