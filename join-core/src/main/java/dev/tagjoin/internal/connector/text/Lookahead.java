package dev.tagjoin.internal.connector.text;

import com.google.common.primitives.Longs;
import dev.tagjoin.internal.bytes.Words;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Lets several readers go over a stretch of text that is fetched once. It never seeks backwards,
 * which would make an object store answer each read with a request: it opens the file anew.
 */
public final class Lookahead implements Closeable {
  private static final int BLOCK = 1 << 16;
  // With less heap, text is fetched twice instead.
  private static final long KEPT_BLOCKS =
      Longs.constrainToRange(
          Runtime.getRuntime().maxMemory() / Runtime.getRuntime().availableProcessors() / 6 / BLOCK,
          16,
          2L * RecordScanner.MAX_RECORD_BYTES / BLOCK);

  private final TextFile file;
  private final Configuration conf;
  private final List<byte[]> blocks = new ArrayList<>();
  private @Nullable InputStream in;
  private long base;

  public Lookahead(TextFile file, Configuration conf) {
    this.file = file;
    this.conf = conf;
  }

  /** Returns the byte at an offset, or -1 past the end. */
  int at(long offset) throws IOException {
    byte[] block = blockOf(offset);
    return placeOf(offset) < block.length ? block[placeOf(offset)] & 0xFF : -1;
  }

  /** Returns the first offset of {@code value} in a range, or {@code to}. */
  long indexOf(int value, long from, long to) throws IOException {
    for (long offset = from; offset < to && at(offset) >= 0; ) {
      byte[] block = blockOf(offset);
      int found = Words.indexOf(block, placeOf(offset), block.length, value);
      offset += found - placeOf(offset);
      if (found < block.length) {
        return Math.min(offset, to);
      }
    }
    return to;
  }

  /** Returns the text from an offset on. Closing the stream does nothing. */
  InputStream from(long offset) {
    return new View(offset, false);
  }

  /** Returns the text for the last reader. It keeps nothing for others, and closes the file. */
  InputStream rest(long offset) {
    return new View(offset, true);
  }

  private int placeOf(long offset) {
    return (int) ((offset - base) % BLOCK);
  }

  private byte[] blockOf(long offset) throws IOException {
    if (in == null || offset < base) {
      close();
      base = offset;
      in = file.open(offset, conf);
    }
    while (offset >= fetched()) {
      if (blocks.size() >= KEPT_BLOCKS) {
        dropFirst();
      }
      byte[] block = new byte[BLOCK];
      int count = in.readNBytes(block, 0, BLOCK);
      blocks.add(count == BLOCK ? block : Arrays.copyOf(block, count));
    }
    return blocks.get((int) ((offset - base) / BLOCK));
  }

  private long fetched() {
    return base + (long) blocks.size() * BLOCK;
  }

  private void dropFirst() {
    blocks.remove(0);
    base += BLOCK;
  }

  @Override
  public void close() throws IOException {
    InputStream open = in;
    in = null;
    blocks.clear();
    if (open != null) {
      open.close();
    }
  }

  private final class View extends InputStream {
    private final boolean last;
    private long offset;

    View(long offset, boolean last) {
      this.offset = offset;
      this.last = last;
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      if (last && in != null) {
        while (!blocks.isEmpty() && offset >= base + BLOCK) {
          dropFirst();
        }
        if (blocks.isEmpty() && offset == base) {
          return in.read(bytes, from, length);
        }
      }
      byte[] block = blockOf(offset);
      int count = Math.min(length, block.length - placeOf(offset));
      if (count <= 0) {
        return length == 0 ? 0 : -1;
      }
      System.arraycopy(block, placeOf(offset), bytes, from, count);
      offset += count;
      return count;
    }

    @Override
    public void close() throws IOException {
      if (last) {
        Lookahead.this.close();
      }
    }
  }
}
