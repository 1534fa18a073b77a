package dev.tagjoin.internal.connector.avro;

import com.github.luben.zstd.RecyclingBufferPool;
import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Words;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.avro.file.DataFileConstants;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorOutputStream;
import org.xerial.snappy.Snappy;

/**
 * Compresses and decompresses blocks. Unlike Avro's own codecs, it does not trust a block's stated
 * length, so a damaged file cannot cause a huge allocation.
 */
final class BlockCodec {
  /** Snappy's best is 64 bytes from three. */
  private static final int SNAPPY_MOST_GROWTH = 22;

  private static final int LEAST_READ = 1 << 13;

  /**
   * The dictionary of this level already exceeds a block, and a higher level would take up to 94 MB
   * for each.
   */
  private static final int XZ_LEVEL = 0;

  private BlockCodec() {}

  /** Replaces the content of {@code out}. */
  static void compress(String codec, ByteBuilder plain, ByteBuilder out) throws IOException {
    out.clear();
    if (codec.equals(DataFileConstants.SNAPPY_CODEC)) {
      byte[] bytes = out.reserve(Snappy.maxCompressedLength(plain.length()));
      out.setLength(Snappy.compress(plain.array(), 0, plain.length(), bytes, 0));
      out.writeInt(checksum(plain.array(), 0, plain.length()));
      return;
    }
    try (OutputStream stored = compressor(codec, out)) {
      stored.write(plain.array(), 0, plain.length());
    }
  }

  private static OutputStream compressor(String codec, ByteBuilder out) throws IOException {
    return switch (codec) {
      case DataFileConstants.DEFLATE_CODEC ->
          new DeflaterOutputStream(
              out, new Deflater(Deflater.DEFAULT_COMPRESSION, true), LEAST_READ) {
            @Override
            public void close() throws IOException {
              super.close();
              def.end();
            }
          };
      case DataFileConstants.ZSTANDARD_CODEC -> Zstandard.compressor(out);
      case DataFileConstants.BZIP2_CODEC ->
          new BZip2CompressorOutputStream(out, BZip2CompressorOutputStream.MIN_BLOCKSIZE);
      case DataFileConstants.XZ_CODEC -> new XZCompressorOutputStream(out, XZ_LEVEL);
      default -> out;
    };
  }

  /** Returns a checksum with its bytes in the order in which they are stored. */
  private static int checksum(byte[] bytes, int offset, int length) {
    CRC32 sum = new CRC32();
    sum.update(bytes, offset, length);
    return Integer.reverseBytes((int) sum.getValue());
  }

  /** The plain bytes of a block in any codec but Snappy. */
  static InputStream decompressor(String codec, InputStream stored) throws IOException {
    return switch (codec) {
      case DataFileConstants.NULL_CODEC -> stored;
      case DataFileConstants.DEFLATE_CODEC ->
          new InflaterInputStream(stored, new Inflater(true), LEAST_READ) {
            @Override
            public void close() {
              inf.end();
            }
          };
      case DataFileConstants.ZSTANDARD_CODEC -> Zstandard.decompressor(stored);
      // These two ask for single bytes.
      case DataFileConstants.BZIP2_CODEC ->
          new BZip2CompressorInputStream(new BufferedInputStream(stored));
      case DataFileConstants.XZ_CODEC ->
          new XZCompressorInputStream(new BufferedInputStream(stored));
      default -> throw new IOException("it has the unknown codec " + codec);
    };
  }

  /** Appends the plain bytes of a Snappy block; false, with none, if they are over {@code most}. */
  static boolean snappy(ByteBuilder stored, int most, ByteBuilder out) throws IOException {
    int length = stored.length() - Integer.BYTES;
    int size = length <= 0 ? -1 : Snappy.uncompressedLength(stored.array(), 0, length);
    if (size < 0 || size > (long) length * SNAPPY_MOST_GROWTH) {
      throw new IOException("a block has a wrong length");
    }
    if (size > most) {
      return false;
    }
    Snappy.uncompress(stored.array(), 0, length, out.reserve(size), out.length());
    CRC32 sum = new CRC32();
    sum.update(out.array(), out.length(), size);
    requireChecksum(sum, stored.array(), length);
    out.setLength(out.length() + size);
    return true;
  }

  static void requireChecksum(CRC32 sum, byte[] stored, int at) throws IOException {
    if (Integer.reverseBytes((int) sum.getValue()) != Words.intAt(stored, at)) {
      throw new IOException("a block has a wrong checksum");
    }
  }

  /** A class of its own, so that the other codecs work without this library. */
  private static final class Zstandard {
    static OutputStream compressor(OutputStream out) throws IOException {
      return new ZstdOutputStreamNoFinalizer(out, RecyclingBufferPool.INSTANCE);
    }

    static InputStream decompressor(InputStream in) throws IOException {
      return new ZstdInputStreamNoFinalizer(in, RecyclingBufferPool.INSTANCE);
    }
  }
}
