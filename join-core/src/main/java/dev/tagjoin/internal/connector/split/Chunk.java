package dev.tagjoin.internal.connector.split;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A stretch of one input that a task can read by itself. */
public interface Chunk extends Serializable {
  /** The bytes it takes in storage. */
  long size();

  /** Whether its size says too little of its work for it to share a task with others. */
  default boolean needsOwnTask() {
    return false;
  }

  /**
   * The bucket of its rows, if it is of a {@link Bucketing#listing}. Null keys have one of their
   * own.
   */
  default int bucket() {
    throw new UnsupportedOperationException();
  }

  /** Its file, as shown to the user. */
  String file();

  /** A row's position in words, for an error. It may read the file. */
  String describe(long position, Configuration conf);

  /** This chunk and the one that follows it as one, where that is possible; otherwise null. */
  default @Nullable Chunk extendedBy(Chunk next) {
    return null;
  }

  /**
   * Whether its task should take the next chunk too, since starting here costs more than it reads.
   */
  default boolean isTooShortAlone() {
    return false;
  }

  /** The hosts that store it. */
  List<String> hosts(Configuration conf) throws IOException;
}
