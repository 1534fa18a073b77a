package dev.tagjoin.internal.storage;

import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.StandardOpenOption;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocalDirAllocator;
import org.apache.hadoop.fs.Path;

/** One task's scratch files. Each is gone once it is closed, even if the process is killed. */
public final class Spills implements Closeable {
  private final Configuration conf;
  private final String prefix;
  private final Set<FileChannel> open = new HashSet<>();
  private int created;
  private long bytes;

  public Spills(Configuration conf, String attempt) {
    this.conf = conf;
    this.prefix = "tagjoin-spill-" + attempt + "-";
  }

  public FileChannel create() throws IOException {
    Path path =
        new LocalDirAllocator("mapreduce.cluster.local.dir")
            .getLocalPathForWrite(prefix + created++, conf);
    FileChannel file =
        FileChannel.open(
            Storage.localFile(path).toPath(),
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    open.add(file);
    return file;
  }

  public void write(FileChannel file, ByteBuffer content) throws IOException {
    bytes += content.remaining();
    while (content.hasRemaining()) {
      file.write(content);
    }
  }

  public void release(FileChannel file) throws IOException {
    open.remove(file);
    file.close();
  }

  /** Returns the bytes written so far. */
  public long bytes() {
    return bytes;
  }

  @Override
  public void close() throws IOException {
    for (FileChannel file : List.copyOf(open)) {
      release(file);
    }
  }
}
