package dev.tagjoin.internal.publish;

import dev.tagjoin.internal.step.PartitionCounts;
import java.io.IOException;
import org.apache.hadoop.fs.Path;

/** One output on its way to the user. */
interface Output {
  /** Returns where it is written. */
  Path path();

  /** Returns the parent folder of the output's stage, or of the output if there is no stage. */
  Path parent();

  /** Puts it in its place, and keeps the old one. */
  PartitionCounts publish() throws IOException;

  /** Takes the last step that can fail. There may be no way back from here. */
  void commit() throws IOException;

  /** Removes what is left over. Unless the run has succeeded, the old output comes back. */
  void release(boolean succeeded) throws IOException;
}
