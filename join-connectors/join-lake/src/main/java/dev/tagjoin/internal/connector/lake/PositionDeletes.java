package dev.tagjoin.internal.connector.lake;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** Where the positions of a data file's deleted rows are stored. */
public sealed interface PositionDeletes extends Serializable
    permits PositionDeleteFile, DeletionVector {
  /** Takes positions. */
  interface Target {
    /** Takes those among the 64 positions that lie in one word with this one. */
    void addWord(long position, long bits) throws IOException;
  }

  void addTo(Target positions, Configuration conf) throws IOException;
}
