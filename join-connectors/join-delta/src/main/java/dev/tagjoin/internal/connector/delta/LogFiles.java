package dev.tagjoin.internal.connector.delta;

import io.delta.kernel.defaults.engine.hadoopio.HadoopFileIO;
import io.delta.kernel.exceptions.InvalidTableException;
import io.delta.kernel.exceptions.TableNotFoundException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Opens the files of a log and remembers the last, since Kernel does not say which one it cannot
 * parse.
 */
final class LogFiles extends HadoopFileIO {
  private volatile String last = "";

  LogFiles(Configuration conf) {
    super(conf);
  }

  @Override
  public io.delta.kernel.defaults.engine.fileio.InputFile newInputFile(String path, long size) {
    last = path;
    return super.newInputFile(path, size);
  }

  /** Returns the file that a failure is about, or else the table. */
  Path blame(RuntimeException failure, Path table) {
    boolean ofWholeLog =
        failure instanceof InvalidTableException || failure instanceof TableNotFoundException;
    return ofWholeLog || last.isEmpty() ? table : new Path(last);
  }
}
