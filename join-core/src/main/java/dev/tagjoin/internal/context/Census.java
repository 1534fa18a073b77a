package dev.tagjoin.internal.context;

import dev.tagjoin.internal.connector.split.Chunk;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * A look at every row of some chunks, before a join is planned. {@link RunContext#take} runs it.
 *
 * @param <R> what it finds in one chunk
 */
public interface Census<R extends Serializable> extends Serializable {

  R count(Chunk chunk, Configuration conf) throws IOException;

  /** Runs a census as the tasks of a job. */
  interface Runner {
    /** Returns the most stored bytes that the client should read itself. */
    long mostBytesForClient();

    List<Serializable> run(Census<?> census, List<Chunk> chunks, List<Path> paths)
        throws IOException, InterruptedException;
  }
}
