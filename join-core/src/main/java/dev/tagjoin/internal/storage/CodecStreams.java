package dev.tagjoin.internal.storage;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.tagjoin.internal.bytes.Words;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream;
import org.apache.hadoop.io.compress.CompressionCodec;

/** The streams of optional libraries. Each has its own class, so that only its use loads it. */
final class CodecStreams {
  private CodecStreams() {}

  static final class Bzip2 {
    private Bzip2() {}

    static InputStream decompress(InputStream in) throws IOException {
      return new BZip2CompressorInputStream(in, /* decompressConcatenated= */ true);
    }
  }

  static final class Zstd {
    private Zstd() {}

    static OutputStream compress(OutputStream out) throws IOException {
      return new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
    }

    static InputStream decompress(InputStream in) throws IOException {
      return new ZstdInputStreamNoFinalizer(in);
    }
  }

  static final class Lz4 {
    private static final int FRAME_MAGIC = 0x184D2204;
    private static final int INDEPENDENT_BLOCKS = 0x20;

    private Lz4() {}

    static OutputStream compress(OutputStream out) throws IOException {
      return new LZ4FrameOutputStream(
          out,
          LZ4FrameOutputStream.BLOCKSIZE.SIZE_256KB,
          LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE,
          LZ4FrameOutputStream.FLG.Bits.CONTENT_CHECKSUM);
    }

    // Hadoop gives its own blocks the same suffix, and lz4-java refuses frames of linked blocks.
    static InputStream decompress(BufferedInputStream in, CompressionCodec hadoops)
        throws IOException {
      in.mark(Integer.BYTES + 1);
      byte[] head = in.readNBytes(Integer.BYTES + 1);
      in.reset();
      if (head.length <= Integer.BYTES || Words.intAt(head, 0) != FRAME_MAGIC) {
        return new HadoopBlocks(in, hadoops.createDecompressor());
      }
      return (head[Integer.BYTES] & INDEPENDENT_BLOCKS) != 0
          ? new LZ4FrameInputStream(in)
          : new FramedLZ4CompressorInputStream(in, /* decompressConcatenated= */ true);
    }
  }
}
