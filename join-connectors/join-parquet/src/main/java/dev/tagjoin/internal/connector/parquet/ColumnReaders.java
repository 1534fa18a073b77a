package dev.tagjoin.internal.connector.parquet;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Spills;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.vector.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The readers of a scan's columns, within a budget. Each holds a page and a dictionary. If a row
 * group's are too large together, the largest columns go through a scratch file.
 */
final class ColumnReaders implements Closeable {
  /** What the vectors, buffers and metadata of a stored column take at least. */
  static final int LEAST_LEAF_MEMORY = 8 << 10;

  private static final int BATCH_CELLS = 1 << 17;
  private static final int LEAST_BATCH_ROWS = 32;
  private static final int LEAST_BUFFER = 2 << 10;
  private static final int LOCAL_BUFFER = 1 << 15;
  private static final int REMOTE_BUFFER = 1 << 24;

  final int batchSize;

  private final List<Field> columns;
  private final Footer footer;
  private final FileCursor.Source file;
  private final Configuration conf;
  private final long pageMemory;
  private final int bufferSize;
  private final ColumnReader[] readers;
  private final ByteBuilder spare = new ByteBuilder(0);
  private @Nullable Spills spills;
  private @Nullable FileChannel scratch;

  ColumnReaders(
      List<Field> columns,
      Footer footer,
      InputFile input,
      FSDataInputStream in,
      long memory,
      Configuration conf) {
    this.columns = columns;
    this.footer = footer;
    this.conf = conf;
    file = Faults.source(in);
    int leaves = Math.max(1, columns.stream().mapToInt(Field::leafCount).sum());
    batchSize = Ints.constrainToRange(BATCH_CELLS / leaves, LEAST_BATCH_ROWS, Batch.MAX_ROWS);

    int mostBuffer = Storage.isLocal(input.path()) ? LOCAL_BUFFER : REMOTE_BUFFER;
    bufferSize = (int) Longs.constrainToRange(memory / 3 / leaves, LEAST_BUFFER, mostBuffer);
    pageMemory = memory - Math.min(memory / 3, (long) bufferSize * leaves);
    readers = new ColumnReader[columns.size()];
  }

  void open(RowGroup group, long from, long to) throws IOException {
    BitSet spilled = tooLarge(group);
    if (scratch != null) {
      scratch.position(0);
    }
    // Pages are let go first, so that those of the last group and of this one are not both held.
    for (int i = 0; i < readers.length; i++) {
      if (spilled.get(i)) {
        readers[i] = spilledReader(columns.get(i));
      } else if (!(readers[i] instanceof LeafReader || readers[i] instanceof NestedReader)) {
        readers[i] = pageReader(columns.get(i));
      }
    }
    for (ColumnReader reader : readers) {
      reader.open(group, from, to);
    }
  }

  private BitSet tooLarge(RowGroup group) {
    long[] needs = new long[readers.length];
    long total = 0;
    for (int i = 0; i < needs.length; i++) {
      for (int leaf = columns.get(i).firstLeaf(); leaf < columns.get(i).endLeaf(); leaf++) {
        needs[i] += group.chunks().get(leaf).readMemory();
      }
      total += needs[i];
    }
    BitSet spilled = new BitSet();
    long most = needs.length == 0 ? 0 : Longs.max(needs);
    // A column is decoded whole either way, so spilling cannot save the largest one's memory.
    while (total > Math.max(pageMemory, 2 * most)) {
      int largest = Longs.indexOf(needs, Longs.max(needs));
      spilled.set(largest);
      total -= needs[largest];
      needs[largest] = 0;
    }
    return spilled;
  }

  private ColumnReader pageReader(Field column) {
    List<LeafReader> leaves = new ArrayList<>();
    for (Field leaf : column.leaves()) {
      PageReader pages = new PageReader(new FileCursor(file, footer.start, bufferSize), spare);
      leaves.add(new LeafReader(column, leaf, footer.calendar.rebase(leaf), pages, batchSize));
    }
    return column.isLeaf() ? leaves.get(0) : new NestedReader(column, leaves, batchSize);
  }

  private ColumnReader spilledReader(Field column) {
    if (spills == null || scratch == null) {
      try {
        spills = new Spills(conf, "pages-" + UUID.randomUUID());
        scratch = spills.create();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    int buffer = Math.min(bufferSize, LOCAL_BUFFER);
    return new SpilledReader(
        () -> pageReader(column), column.type().layout(), spills, scratch, buffer);
  }

  /** Fills the batch with at most so many rows, and at least one. */
  void read(long most, Batch batch) throws IOException {
    int count = (int) Math.min(batchSize, most);
    for (ColumnReader reader : readers) {
      count = Math.min(count, reader.ready());
    }
    for (int i = 0; i < readers.length; i++) {
      batch.columns[i] = readers[i].read(count);
    }
    batch.size = count;
  }

  @Override
  public void close() throws IOException {
    for (ColumnReader reader : readers) {
      if (reader instanceof LeafReader leaf) {
        leaf.dropPage();
      }
    }
    if (spills != null) {
      spills.close();
    }
  }
}
