package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.stage.TaskMemory;
import dev.tagjoin.internal.step.Destination;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.storage.Storage;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * How a table's rows become files.
 *
 * @param merged whether the client makes one file or stream of the parts
 * @param partitions the columns that name folders
 * @param folders how those are spelled
 * @param lake null unless the files are a lake table's
 */
public record TableFiles(
    WriterFactory layout,
    boolean merged,
    List<PartitionColumn> partitions,
    FolderNames folders,
    @Nullable PartWriters lake)
    implements Serializable {
  public TableFiles(
      WriterFactory layout,
      boolean merged,
      List<PartitionColumn> partitions,
      @Nullable PartWriters lake) {
    this(layout, merged, partitions, FolderNames.NONE, lake);
  }

  public TableFiles(WriterFactory layout, boolean merged, List<PartitionColumn> partitions) {
    this(layout, merged, partitions, null);
  }

  /**
   * Opens a task's part. Its batches have the files' columns and then, for each of {@link
   * #partitions}, a vector of the value's text.
   */
  public BatchWriter create(Path part, TaskAttemptContext context) throws IOException {
    if (lake != null) {
      return lake.create(part, context);
    }
    Configuration conf = context.getConfiguration();
    long memory = TaskMemory.forOutput(conf);
    if (!partitions.isEmpty()) {
      return new PartitionedWriter(this, part, memory, context);
    }
    return merged
        ? layout.createForMerge(Storage.create(part, conf), memory, conf)
        : layout.create(Storage.create(part.suffix(layout.suffix()), conf), memory, conf);
  }

  /** The same files from {@linkplain WriterFactory#ofRuns runs of text}. */
  public TableFiles ofRuns(List<Integer> widths) {
    return new TableFiles(layout.ofRuns(widths), merged, partitions, folders, null);
  }

  /** The same files in folders that are spelled so. */
  public TableFiles in(FolderNames names) {
    return new TableFiles(layout, merged, partitions, names, lake);
  }

  /** Null unless the parts are merged. */
  public Destination.@Nullable Assembly assembly() {
    return merged
        ? (parts, out, conf) -> layout.merge(parts.stream().map(InputFile::of).toList(), out, conf)
        : null;
  }
}
