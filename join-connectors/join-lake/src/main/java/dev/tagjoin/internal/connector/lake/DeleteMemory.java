package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.storage.Spills;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;

/**
 * Pages for deletes: on the heap up to a share of the reader's memory, and then in mapped scratch
 * files. Such a file has no name, and goes with the last of its pages.
 */
final class DeleteMemory {
  private static final int REGION_BYTES = 4 << 20;

  private final Spills spills;
  private long budget;

  private ByteBuffer region = ByteBuffer.allocate(0);

  DeleteMemory(long readerMemory, Configuration conf) {
    spills = new Spills(conf, "deletes-" + UUID.randomUUID());
    budget = budget(readerMemory);
  }

  static long budget(long readerMemory) {
    return readerMemory / 4;
  }

  /** Returns so many zeros. */
  ByteBuffer allocate(int bytes) throws IOException {
    if (bytes <= budget) {
      budget -= bytes;
      return ByteBuffer.allocate(bytes);
    }
    if (region.remaining() < bytes) {
      try (spills) {
        FileChannel file = spills.create();
        // Written first, since a full disk under a mapping is no IOException.
        while (file.size() < Math.max(bytes, REGION_BYTES)) {
          spills.write(file, ByteBuffer.allocate(1 << 16));
        }
        region = file.map(FileChannel.MapMode.READ_WRITE, 0, file.size());
      }
    }
    ByteBuffer page = region.slice(region.position(), bytes);
    region.position(region.position() + bytes);
    return page;
  }

  boolean hasSpilled() {
    return spills.bytes() > 0;
  }
}
