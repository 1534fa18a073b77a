package dev.tagjoin.internal.connector.avro;

import dev.tagjoin.internal.bytes.ByteBuilder;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32;
import org.apache.avro.file.DataFileConstants;
import org.jspecify.annotations.Nullable;

/** The plain bytes of one block, which come piece by piece. Its end is checked when it is met. */
final class Block implements Closeable {
  /** A Snappy block up to this size goes through the library at once, which is faster. */
  static final int MOST_AT_ONCE = 2 << 20;

  private static final int LEAST_READ = 1 << 13;

  private final Container file;
  private final long rows;
  private final long start;
  private final long length;
  private final boolean isSnappy;
  private final CRC32 sum = new CRC32();
  private @Nullable InputStream plain;
  private boolean isWhole;

  /** {@code file} stands at the first of the block's {@code length} stored bytes. */
  Block(Container file, long rows, long length) {
    this.file = file;
    this.rows = rows;
    this.length = length;
    start = file.offset();
    isSnappy = file.header().codec().equals(DataFileConstants.SNAPPY_CODEC);
  }

  long rows() {
    return rows;
  }

  /** Where the next block starts. */
  long end() {
    return start + length + DataFileConstants.SYNC_SIZE;
  }

  /** Whether all its bytes have been read. */
  boolean isWhole() {
    return isWhole;
  }

  /** Appends at least so many bytes, or all that are left. */
  void read(ByteBuilder out, int wanted) throws IOException {
    if (plain == null && isSnappy && length <= MOST_AT_ONCE && readAtOnce(out)) {
      finish();
      return;
    }
    InputStream in = plain == null ? open() : plain;
    plain = in;
    for (long stop = (long) out.length() + wanted; out.length() < stop; ) {
      byte[] bytes = out.reserve(LEAST_READ);
      int count =
          in.read(
              bytes, out.length(), (int) Math.min(bytes.length, stop + LEAST_READ) - out.length());
      if (count < 0) {
        if (isSnappy) {
          BlockCodec.requireChecksum(
              sum,
              file.stored(start + length - Integer.BYTES, Integer.BYTES).readNBytes(Integer.BYTES),
              0);
        }
        finish();
        return;
      }
      if (isSnappy) {
        sum.update(bytes, out.length(), count);
      }
      out.setLength(out.length() + count);
    }
  }

  private boolean readAtOnce(ByteBuilder out) throws IOException {
    ByteBuilder stored = file.scratch();
    stored.readFrom(new DataInputStream(file.stored(start, length)), (int) length);
    return BlockCodec.snappy(stored, MOST_AT_ONCE, out);
  }

  private InputStream open() throws IOException {
    return isSnappy
        ? new SnappyStream(() -> file.stored(start, length - Integer.BYTES))
        : BlockCodec.decompressor(file.header().codec(), file.stored(start, length));
  }

  private void finish() throws IOException {
    isWhole = true;
    close();
    file.passMarkerAt(start + length);
  }

  @Override
  public void close() throws IOException {
    InputStream last = plain;
    plain = null;
    if (last != null) {
      last.close();
    }
  }
}
