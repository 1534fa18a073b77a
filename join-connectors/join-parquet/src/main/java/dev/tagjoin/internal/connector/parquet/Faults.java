package dev.tagjoin.internal.connector.parquet;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.format.ReadFailures;
import dev.tagjoin.internal.storage.FileRange;
import dev.tagjoin.internal.storage.InputFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.fs.FSDataInputStream;

/** Tells a file's faults from those of its store, after which a task may be tried again. */
final class Faults {
  private Faults() {}

  /** The store's faults are unchecked, so that {@link #explain} can tell them apart. */
  static FileCursor.Source source(FSDataInputStream in) {
    return (position, bytes, offset, length) -> {
      try {
        in.readFully(position, bytes, offset, length);
      } catch (EOFException e) {
        throw e;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  static IOException explain(InputFile file, Exception e) {
    if (e instanceof UncheckedIOException store) {
      return requireNonNull(store.getCause());
    }
    return e instanceof UnsupportedOperationException && e.getMessage() != null
        ? file.damaged(e.getMessage(), e)
        : ReadFailures.of("Parquet", new FileRange(file, 0, file.size()), 0, e);
  }
}
