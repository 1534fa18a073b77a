package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.scan.TablePart;
import dev.tagjoin.internal.connector.scan.TableSplit;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.Census;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;

/**
 * Copies the live rows of some data files into new ones, for a table that takes no delete files. It
 * runs as a {@link Census}, so on a cluster much of it is done by the tasks of a job.
 */
public record FileRewrite(DataFileWriters writers) implements Census<WrittenFile[]> {
  // Each copy takes the shares of a reader and a writer, and a census has many threads.
  private static final Semaphore ROOM =
      new Semaphore((int) Math.max(1, Runtime.getRuntime().maxMemory() >> 29));

  /** Returns the new files. The first columns of each old one are the table's. */
  public static List<WrittenFile> of(List<LakeFile> files, DataFileWriters writers, RunContext run)
      throws IOException {
    List<Chunk> pieces = new ArrayList<>();
    for (LakeFile file : files) {
      file.chunks(writers.targetSize())
          .forEach(chunk -> pieces.add(new TableSplit(new TablePart(file), chunk)));
    }
    return run
        .take(
            new FileRewrite(writers.ofOwnRows()),
            pieces,
            files.stream().map(file -> file.data().path()).toList(),
            WrittenFile[].class)
        .stream()
        .flatMap(Arrays::stream)
        .toList();
  }

  @Override
  public WrittenFile[] count(Chunk chunk, Configuration conf) throws IOException {
    TableSplit piece = (TableSplit) chunk;
    Scan all =
        new Scan(IntStream.range(0, writers.table().size()).boxed().toList(), Scan.RangeTest.ANY);
    // The id only names scratch files.
    TaskAttemptID id = new TaskAttemptID(UUID.randomUUID().toString(), 0, TaskType.MAP, 0, 0);
    List<WrittenFile> finished = new ArrayList<>();
    try {
      ROOM.acquire();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ClosedByInterruptException();
    }
    try (BatchReader rows = piece.part().stored().read(piece.range(), all, conf);
        BatchWriter out =
            writers.open(
                TaskContext.with(conf, new TaskAttemptContextImpl(conf, id)), finished::addAll)) {
      for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
        if (Thread.currentThread().isInterrupted()) {
          throw new ClosedByInterruptException();
        }
        out.write(batch);
      }
    } finally {
      ROOM.release();
    }
    return finished.toArray(WrittenFile[]::new);
  }
}
