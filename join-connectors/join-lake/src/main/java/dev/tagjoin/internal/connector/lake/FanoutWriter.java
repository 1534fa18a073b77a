package dev.tagjoin.internal.connector.lake;

import com.google.common.io.Closer;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.write.GatheredRows;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Selection;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes rows into the files of their partitions. The first few partitions have open files. The
 * rows of all others are gathered, and written one partition after another at the end.
 */
final class FanoutWriter implements BatchWriter {
  private static final long LEAST_MEMORY_PER_FILE = 4 << 20;

  private final DataFileWriters files;
  private final List<WrittenFile> finished;
  private final TaskContext context;
  private final PartitionTransform[] transforms;
  private final long memory;
  private final long mostOpen;
  private final Map<Slice, Partition> open = new TreeMap<>(Slice::compareTo);
  private final GatheredRows gathered;
  private final Selection selection = new Selection();
  private final ByteBuilder values = new ByteBuilder();
  private final int[] others = new int[Batch.MAX_ROWS];
  private final Slice name = new Slice();
  private final Slice view = new Slice();

  private static final class Partition {
    final BatchWriter writer;
    final int[] rows = new int[Batch.MAX_ROWS];
    int count;

    Partition(BatchWriter writer) {
      this.writer = writer;
    }
  }

  FanoutWriter(DataFileWriters files, List<WrittenFile> finished, TaskContext context) {
    this.files = files;
    this.finished = finished;
    this.context = context;
    transforms = files.partitioning().toArray(PartitionTransform[]::new);
    memory = context.memory().reserveForWriter() / 2;
    mostOpen = memory / Math.max(LEAST_MEMORY_PER_FILE, files.format().leastMemory());
    gathered = new GatheredRows(files.format().layouts(), memory, context);
  }

  @Override
  public void write(Batch batch) throws IOException {
    int otherCount = 0;
    for (int row = 0; row < batch.size; row++) {
      Partition partition = open.get(partitionOf(batch, row));
      if (partition == null && open.size() < mostOpen) {
        partition = new Partition(writerOf(name, memory / mostOpen));
        open.put(Slice.of(name.copy()), partition);
      }
      if (partition == null) {
        others[otherCount++] = row;
      } else {
        partition.rows[partition.count++] = row;
      }
    }
    for (Partition partition : open.values()) {
      if (partition.count > 0) {
        partition.writer.write(pick(batch, partition.rows, partition.count));
        partition.count = 0;
      }
    }
    if (otherCount > 0) {
      gathered.add(pick(batch, others, otherCount), index -> partitionOf(batch, others[index]));
    }
  }

  private Slice partitionOf(Batch batch, int row) {
    values.clear();
    for (PartitionTransform transform : transforms) {
      transform.put(batch, row, view, values);
    }
    return values.viewIn(name);
  }

  private Batch pick(Batch batch, int[] rows, int count) {
    System.arraycopy(rows, 0, selection.rows, 0, count);
    return count == batch.size ? batch : selection.of(batch, count);
  }

  private BatchWriter writerOf(Slice partition, long share) {
    return new RollingWriter(files, partition.copy(), share, finished, context.getConfiguration());
  }

  @Override
  public void close() throws IOException {
    try (gathered) {
      try (Closer writers = Closer.create()) {
        open.values().forEach(partition -> writers.register(partition.writer));
      }
      open.clear();
      for (Slice partition : gathered.names()) {
        try (BatchWriter writer = writerOf(partition, memory)) {
          gathered.drain(partition, writer);
        }
      }
    }
  }
}
