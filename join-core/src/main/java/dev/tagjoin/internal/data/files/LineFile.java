package dev.tagjoin.internal.data.files;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.commit.Committers;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** An output file of lines, written in batches. */
public final class LineFile implements Closeable {
  private static final int BATCH = 1 << 16;

  private final OutputStream out;
  private final ByteBuilder batch = new ByteBuilder(BATCH + 4096);
  private long lines;

  public LineFile(Path file, byte[] header, @Nullable String codec, Configuration conf)
      throws IOException {
    Path named = file.suffix(Compression.suffix(codec, conf));
    out = Compression.compress(Storage.create(named, conf), codec, conf);
    batch.write(header);
  }

  /** Where an attempt writes its part of a folder, for the committer to publish. */
  public static Path partOf(Path folder, String subfolder, TaskAttemptContext attempt)
      throws IOException {
    Path work = Committers.workPath(folder, attempt);
    String name = Committers.partName(folder, attempt);
    return new Path(subfolder.isEmpty() ? work : Storage.child(work, subfolder), name);
  }

  /** The buffer to append the current line to. */
  public ByteBuilder line() {
    return batch;
  }

  public void endLine() throws IOException {
    batch.write('\n');
    lines++;
    if (batch.length() >= BATCH) {
      flush();
    }
  }

  public long lines() {
    return lines;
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
