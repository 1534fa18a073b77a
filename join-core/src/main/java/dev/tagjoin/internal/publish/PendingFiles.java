package dev.tagjoin.internal.publish;

import java.io.IOException;

/** Files that are written, but that no reader of their folder sees yet. */
public interface PendingFiles {
  /** Makes them appear, under names that the folder does not have. */
  void commit() throws IOException;

  /** Removes those that have not appeared. */
  default void abort() throws IOException {}
}
