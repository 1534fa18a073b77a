package dev.tagjoin.internal.task;

import dev.tagjoin.internal.connector.split.Chunk;
import java.io.Serializable;
import java.util.List;

/**
 * A chunk that a mapper reads.
 *
 * @param step the place of the sources' step in the job
 * @param sources one, or several whose rows are mixed in the chunk
 * @param ordinal its place among their chunks
 */
public record Assignment(int step, List<Integer> sources, int ordinal, Chunk chunk)
    implements Serializable {

  /** Stands for the source of rows that an earlier job has finished, and that are only written. */
  public static final int SETTLED = -1;

  public int source() {
    return sources.get(0);
  }
}
