package dev.tagjoin.internal.connector.orc;

import com.github.luben.zstd.Zstd;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.orc.CompressionCodec;
import org.apache.orc.CompressionKind;
import org.apache.orc.impl.WriterImpl;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** An open file and its codec, which all of its streams share. */
final class StreamSource implements Closeable {
  private final FSDataInputStream in;
  private final long fileSize;
  private final CompressionKind kind;
  private final byte[] block;
  private @Nullable Inflater inflater;
  private @Nullable CompressionCodec codec;

  StreamSource(FSDataInputStream in, long fileSize, CompressionKind kind, int blockSize) {
    this.in = in;
    this.fileSize = fileSize;
    this.kind = kind;
    block = new byte[kind == CompressionKind.NONE ? 0 : blockSize];
  }

  boolean isCompressed() {
    return kind != CompressionKind.NONE;
  }

  /** The stream in a range of the file, which fetches about {@code readAhead} bytes at a time. */
  OrcStream stream(long offset, long length, int readAhead) throws IOException {
    if (offset < 0 || length < 0 || length > fileSize - offset) {
      throw new EOFException("a stream lies outside the file");
    }
    return new OrcStream(this, offset, length, readAhead);
  }

  void read(long offset, byte[] into, int at, int count) throws IOException {
    // A positioned read would open a local file anew, and make a request of an object store.
    in.seek(offset);
    in.readFully(into, at, count);
  }

  /** Holds what {@link #decompress} gave last. */
  byte[] block() {
    return block;
  }

  /** Returns the size of the block. */
  int decompress(byte[] stored, int at, int count) throws IOException {
    // The library's own codecs hang or write past the array if a block is too long.
    switch (kind) {
      case SNAPPY -> {
        if (Integer.compareUnsigned(Snappy.uncompressedLength(stored, at, count), block.length)
            > 0) {
          throw new IOException("a block is too long");
        }
        return Snappy.uncompress(stored, at, count, block, 0);
      }
      case ZLIB -> {
        return inflate(stored, at, count);
      }
      case ZSTD -> {
        return (int) Zstd.decompressByteArray(block, 0, block.length, stored, at, count);
      }
      default -> {
        codec = codec == null ? WriterImpl.createCodec(kind) : codec;
        ByteBuffer plain = ByteBuffer.wrap(block);
        codec.decompress(ByteBuffer.wrap(stored, at, count).slice(), plain);
        return plain.remaining();
      }
    }
  }

  private int inflate(byte[] stored, int at, int count) throws IOException {
    inflater = inflater == null ? new Inflater(true) : inflater;
    inflater.reset();
    inflater.setInput(stored, at, count);
    try {
      int size = inflater.inflate(block);
      if (!inflater.finished() && (inflater.inflate(new byte[1]) > 0 || !inflater.finished())) {
        throw new IOException("a block does not end");
      }
      return size;
    } catch (DataFormatException e) {
      throw new IOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    try (in) {
      if (inflater != null) {
        inflater.end();
      }
    }
  }
}
