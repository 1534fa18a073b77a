package dev.tagjoin.internal.storage;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.Chunk;
import java.io.Closeable;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * A file of rows between two jobs of a chain. It is blocks of counted rows, each block after its
 * length, and then where each block ends and how many there are. It lasts for one run.
 */
public final class CarriedFile {
  private static final int BLOCK = 1 << 17;

  private CarriedFile() {}

  /** Returns the blocks of a file, in order. */
  public static List<Chunk> blocks(InputFile file, Configuration conf) throws IOException {
    try (FSDataInputStream in = file.openRandom(conf)) {
      byte[] count = new byte[Integer.BYTES];
      in.readFully(file.size() - count.length, count);
      ByteBuffer ends = ByteBuffer.allocate(Ints.fromByteArray(count) * Long.BYTES);
      in.readFully(file.size() - count.length - ends.capacity(), ends.array());
      List<Chunk> blocks = new ArrayList<>();
      for (long start = 0; ends.hasRemaining(); ) {
        long end = ends.getLong();
        blocks.add(new FileRange(file, start, end));
        start = end;
      }
      return blocks;
    }
  }

  /** Writes one file. */
  public static final class Writer implements Closeable {
    private final DataOutputStream out;
    private final ByteBuilder block = new ByteBuilder(BLOCK + 4096);
    private final List<Long> ends = new ArrayList<>();
    private long written;

    public Writer(Path file, Configuration conf) throws IOException {
      out = new DataOutputStream(Storage.create(file, conf));
    }

    public void write(Slice row) throws IOException {
      block.writeCounted(row);
      if (block.length() >= BLOCK) {
        flush();
      }
    }

    private void flush() throws IOException {
      if (block.length() > 0) {
        out.writeInt(block.length());
        out.write(block.array(), 0, block.length());
        written += Integer.BYTES + block.length();
        ends.add(written);
        block.clear();
      }
    }

    @Override
    public void close() throws IOException {
      try (out) {
        flush();
        for (long end : ends) {
          out.writeLong(end);
        }
        out.writeInt(ends.size());
      }
    }
  }

  /** Reads a run of blocks. */
  public static final class Reader implements Closeable {
    private final FSDataInputStream in;
    private final FileRange range;
    private final ByteBuilder block = new ByteBuilder();
    private long loaded;
    private int at;

    public Reader(FileRange range, Configuration conf) throws IOException {
      this.range = range;
      in = range.input().open(conf);
      in.seek(range.start());
    }

    /** Points {@code row} at the next one, if there is one. */
    public boolean next(Slice row) throws IOException {
      if (at == block.length()) {
        if (loaded == range.size()) {
          return false;
        }
        block.clear();
        block.readFrom(in, in.readInt());
        loaded += Integer.BYTES + block.length();
        at = 0;
      }
      at = row.setCounted(block.array(), at);
      return true;
    }

    /** Returns whether the next row is in the same array as the last. */
    public boolean hasMoreInBlock() {
      return at < block.length();
    }

    public long consumed() {
      return loaded - block.length() + at;
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
