package dev.tagjoin.internal.data.table;

import dev.tagjoin.internal.data.files.InputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A format fitted to one result's columns and options. */
public interface FileLayout extends Serializable {
  default RowEncoding encoding() {
    return FramedCells.INSTANCE;
  }

  /** The columns in the format's own terms, if its library has such a class. */
  default @Nullable Object ownSchema() {
    return null;
  }

  /** What ends the name of a part, such as ".parquet" or ".jsonl.gz". */
  String suffix();

  /** Starts a file. Closing the writer closes {@code out}. */
  TableWriter open(OutputStream out, long memory, Configuration conf) throws IOException;

  /** Starts a part that only {@link #merge} will read. */
  default TableWriter openForMerge(OutputStream out, long memory, Configuration conf)
      throws IOException {
    return open(out, memory, conf);
  }

  /** Writes any number of such parts as one file, and closes {@code out}. */
  void merge(List<InputFile> parts, OutputStream out, Configuration conf) throws IOException;
}
