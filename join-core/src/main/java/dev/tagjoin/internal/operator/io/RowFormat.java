package dev.tagjoin.internal.operator.io;

import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.vector.RowType;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/** A source whose rows are read one by one, each as one run of bytes. */
public interface RowFormat extends KeyedInput {
  RowReader open(Chunk chunk, TaskAttemptContext context) throws IOException, InterruptedException;

  /** Makes one pass for this source and those that follow it in the list. */
  default RowReader openWith(List<RowFormat> all, Chunk chunk, TaskAttemptContext context)
      throws IOException, InterruptedException {
    return open(chunk, context);
  }

  @Override
  default RowType rowType() {
    return RowType.OPAQUE;
  }

  @Override
  default SourceReader read(List<KeyedInput> sources, Chunk chunk, TaskAttemptContext context)
      throws IOException, InterruptedException {
    return new RowBatcher(
        openWith(sources.stream().map(RowFormat.class::cast).toList(), chunk, context),
        sources.size());
  }
}
