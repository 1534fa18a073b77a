package dev.tagjoin.internal.data.parquet;

import dev.tagjoin.internal.base.wording.Display;
import java.io.IOException;
import dev.tagjoin.internal.data.files.InputFile;
import java.util.Objects;
import java.io.UncheckedIOException;
import static java.util.Objects.requireNonNull;
import java.io.EOFException;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSDataInputStream;

/** Tells a file's faults from those of its store, after which a task may be tried again. */
final class Damage {
  private Damage() {}

  /** The store's faults are unchecked, so that they pass through the library as they are. */
  static void read(FSDataInputStream in, long position, byte[] bytes, int offset, int length)
      throws IOException {
    try {
      in.readFully(position, bytes, offset, length);
    } catch (EOFException | ChecksumException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static IOException explain(InputFile file, Exception e) {
    if (e instanceof UncheckedIOException store) {
      return requireNonNull(store.getCause());
    }
    String detail = Display.clip(Objects.requireNonNullElse(e.getMessage(), e.toString()), 200);
    return file.damaged(
        e instanceof UnsupportedOperationException
            ? detail
            : "it is damaged, or no Parquet file: " + detail + ".",
        e);
  }
}
