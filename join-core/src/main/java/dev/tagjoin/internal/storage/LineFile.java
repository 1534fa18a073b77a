package dev.tagjoin.internal.storage;

import dev.tagjoin.internal.bytes.ByteBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** An output file of lines, written in batches. */
public final class LineFile implements Closeable {
  private static final int BATCH = 1 << 16;

  private final OutputStream out;
  private final ByteBuilder batch = new ByteBuilder(BATCH + 4096);

  public LineFile(Path file, byte[] header, @Nullable String codec, Configuration conf)
      throws IOException {
    Path named = file.suffix(Compression.suffix(codec, conf));
    out = Compression.compress(Storage.create(named, conf), codec, conf);
    batch.write(header);
  }

  /** Writes a header and plain parts as one file in a codec, and closes it. */
  public static void merge(
      byte[] header,
      List<InputFile> parts,
      OutputStream file,
      @Nullable String codec,
      Configuration conf)
      throws IOException {
    try (OutputStream out = Compression.compressAlone(file, codec, conf)) {
      out.write(header);
      for (InputFile part : parts) {
        try (InputStream in = part.open(conf)) {
          IOUtils.copyBytes(in, out, 2 * BATCH, false);
        }
      }
    }
  }

  /** Returns the buffer to append the current line to. */
  public ByteBuilder line() {
    return batch;
  }

  public void endLine() throws IOException {
    batch.write('\n');

    if (batch.length() >= BATCH) {
      flush();
    }
  }

  private void flush() throws IOException {
    out.write(batch.array(), 0, batch.length());
    batch.clear();
  }

  @Override
  public void close() throws IOException {
    try (out) {
      flush();
    }
  }
}
