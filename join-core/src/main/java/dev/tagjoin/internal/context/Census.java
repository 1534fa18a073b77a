package dev.tagjoin.internal.context;

import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.storage.Parallel;
import java.io.IOException;
import java.io.Serializable;
import java.nio.channels.ClosedByInterruptException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A look at every row of some chunks, before a join is planned. In this process it runs on threads.
 * On a cluster the client is the one machine that does not scale, so there a large one runs as the
 * tasks of a job.
 *
 * @param <R> what it finds in one chunk
 */
public interface Census<R extends Serializable> extends Serializable {
  R count(Chunk chunk, Configuration conf) throws IOException;

  /** What it finds in each chunk, in their order. {@code paths} are where those are stored. */
  default List<R> take(List<Chunk> chunks, List<Path> paths, Class<R> type, Configuration conf)
      throws IOException {
    Runner runner = Runner.CURRENT.get();
    if (runner == null
        || chunks.stream().mapToLong(Chunk::size).sum()
            <= conf.getLongBytes(Runner.CLIENT_BYTES, 32 << 20)) {
      return Parallel.map(chunks, chunk -> count(chunk, conf));
    }
    try {
      return runner.run(this, chunks, paths).stream().map(type::cast).toList();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new ClosedByInterruptException();
    }
  }

  /** Runs a census as a job. */
  interface Runner {
    /** The setting for the most stored bytes that the client reads itself. */
    String CLIENT_BYTES = "tagjoin.census.client.bytes";

    /** Set while a thread makes a request for a cluster. */
    ThreadLocal<Runner> CURRENT = new ThreadLocal<>();

    List<Serializable> run(Census<?> census, List<Chunk> chunks, List<Path> paths)
        throws IOException, InterruptedException;
  }
}
