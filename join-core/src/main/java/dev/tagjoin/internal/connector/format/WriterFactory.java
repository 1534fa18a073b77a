package dev.tagjoin.internal.connector.format;

import dev.tagjoin.internal.connector.scan.RowEncoding;
import dev.tagjoin.internal.connector.scan.TextRun;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.vector.Layout;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A format fitted to one result's columns and options. */
public interface WriterFactory extends Serializable {
  /** Returns the vectors of the batches that its writers take. */
  default List<Layout> layouts() {
    return schema().layouts();
  }

  /** Returns how a text format spells cells, if it can take {@link TextRun}s; otherwise null. */
  default @Nullable RowEncoding encoding() {
    return null;
  }

  /**
   * Returns a factory whose writers take a vector for each run, of so many columns. A null run has
   * only nulls. Only for a format with an {@link #encoding}.
   */
  default WriterFactory ofRuns(List<Integer> widths) {
    throw new UnsupportedOperationException();
  }

  /** Returns what ends the name of a part, such as ".parquet" or ".jsonl.gz". */
  String suffix();

  /** Returns what a writer needs however little it is given. */
  default long leastMemory() {
    return 0;
  }

  /** Starts a file. Closing the writer closes {@code out}. */
  BatchWriter create(OutputStream out, long memory, Configuration conf) throws IOException;

  /** Starts a part that only {@link #merge} will read. */
  default BatchWriter createForMerge(OutputStream out, long memory, Configuration conf)
      throws IOException {
    return create(out, memory, conf);
  }

  TableSchema schema();

  /** Writes any number of such parts as one file, and closes {@code out}. */
  void merge(List<InputFile> parts, OutputStream out, Configuration conf) throws IOException;
}
