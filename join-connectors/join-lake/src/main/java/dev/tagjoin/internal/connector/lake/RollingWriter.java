package dev.tagjoin.internal.connector.lake;

import com.google.common.io.CountingOutputStream;
import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Writes one partition's rows, and starts another file whenever one has the table's target size.
 */
final class RollingWriter implements BatchWriter {
  private final DataFileWriters files;
  private final byte[] partition;
  private final long memory;
  private final Configuration conf;
  private final List<WrittenFile> finished;
  private @Nullable OpenFile open;

  private record OpenFile(Path path, CountingOutputStream bytes, BatchWriter rows) {}

  RollingWriter(
      DataFileWriters files,
      byte[] partition,
      long memory,
      List<WrittenFile> finished,
      Configuration conf) {
    this.files = files;
    this.partition = partition;
    this.memory = memory;
    this.finished = finished;
    this.conf = conf;
  }

  @Override
  public void write(Batch batch) throws IOException {
    if (open == null) {
      // No two attempts of a task may share a name.
      Path path = new Path(files.folder(), UUID.randomUUID() + files.format().suffix());
      CountingOutputStream bytes = new CountingOutputStream(Storage.create(path, conf));
      open = new OpenFile(path, bytes, files.format().create(bytes, memory, conf));
    }
    open.rows.write(batch);
    if (open.bytes.getCount() >= files.targetSize()) {
      close();
    }
  }

  @Override
  public void close() throws IOException {
    OpenFile last = open;
    open = null;
    if (last != null) {
      last.rows.close();
      finished.add(new WrittenFile(last.path, partition, last.rows.metrics()));
    }
  }
}
