package dev.tagjoin.internal.connector.split;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A stretch of one input that a task can read by itself. */
public interface Chunk extends Serializable {
  /** Returns the bytes it takes in storage. */
  long size();

  /** Returns whether its size says too little of its work for it to share a task with others. */
  default boolean needsOwnTask() {
    return false;
  }

  /**
   * Returns the bucket of its rows, if it is of a {@link Bucketing#listing}. Null keys have one of
   * their own.
   */
  default int bucket() {
    throw new UnsupportedOperationException();
  }

  /** Returns its file, as shown to the user. */
  String file();

  /** Returns a row's position in words, for an error. It may read the file. */
  String describe(long position, Configuration conf);

  /** This chunk and the one that follows it as one, where that is possible; otherwise null. */
  default @Nullable Chunk extendedBy(Chunk next) {
    return null;
  }

  /**
   * Returns whether its task should take the next chunk too, since starting here costs more than it
   * reads.
   */
  default boolean isTooShortAlone() {
    return false;
  }

  /** Returns whether a reader that starts here reads next to nothing of the neighbouring chunks. */
  default boolean isCheapToStart() {
    return false;
  }

  /** Returns the hosts that store it. */
  List<String> hosts(Configuration conf) throws IOException;
}
