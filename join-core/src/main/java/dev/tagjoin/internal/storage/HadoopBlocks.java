package dev.tagjoin.internal.storage;

import dev.tagjoin.internal.bytes.ByteBuilder;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.io.compress.Decompressor;

/**
 * Reads Hadoop's framing of Snappy and LZ4: blocks of a plain length and counted pieces. Hadoop's
 * own stream takes a cut at any byte for the end.
 */
final class HadoopBlocks extends InputStream {
  private static final int MAX_PIECE = 1 << 26;

  private final DataInputStream in;
  private final Decompressor decompressor;
  private final ByteBuilder piece = new ByteBuilder();
  private int leftInBlock;

  HadoopBlocks(BufferedInputStream in, Decompressor decompressor) {
    this.in = new DataInputStream(in);
    this.decompressor = decompressor;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    while (leftInBlock == 0) {
      in.mark(1);
      if (in.read() < 0) {
        return -1;
      }
      in.reset();
      leftInBlock = in.readInt();
    }
    int count = decompress(bytes, offset, length);
    while (count == 0 && length > 0) {
      int size = in.readInt();
      if (size <= 0 || size > MAX_PIECE) {
        throw new IOException("a block has an impossible length");
      }
      piece.clear();
      piece.readFrom(in, size);
      decompressor.setInput(piece.array(), 0, size);
      count = decompress(bytes, offset, length);
    }
    if (count > leftInBlock) {
      throw new IOException("a block is longer than it says");
    }
    leftInBlock -= count;
    return count;
  }

  private int decompress(byte[] bytes, int offset, int length) throws IOException {
    try {
      return decompressor.decompress(bytes, offset, length);
    } catch (RuntimeException e) {
      throw new IOException("a block is damaged", e);
    }
  }

  @Override
  public void close() throws IOException {
    decompressor.end();
    in.close();
  }
}
