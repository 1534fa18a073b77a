package dev.tagjoin.internal.connector.parquet;

import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import java.io.IOException;
import org.apache.parquet.format.CompressionCodec;

/** Fetches, checks and decompresses the pages of one stored column. */
final class PageReader {
  /** What a page's array has to spare, so that a decoder can load whole words up to its end. */
  static final int SLACK = 2 * Long.BYTES;

  /** Early writers left the dictionary out of a chunk's size. */
  private static final int UNDERSTATED = 2 << 20;

  private final FileCursor in;
  private final ByteBuilder spare;
  private final Slice stored = new Slice();
  private ColumnChunk chunk = new ColumnChunk();

  /** All columns of a reader share {@code spare}, which takes a page before it is decompressed. */
  PageReader(FileCursor in, ByteBuilder spare) {
    this.in = in;
    this.spare = spare;
  }

  void open(ColumnChunk column) {
    if (!column.readable) {
      throw new UnsupportedOperationException(
          "it has columns that are encrypted, or stored in other files.");
    }
    chunk = column;
    checkState(column.start() > 0, "a column starts outside the file");
    in.seek(column.start());
    in.readAheadUpTo(column.start() + column.storedSize);
  }

  /** Reads the next header. Its page must be skipped or loaded before the next call. */
  PageHeader nextHeader() throws IOException {
    PageHeader header = PageHeader.read(new ThriftReader(in));
    checkState(
        header.storedSize >= 0
            && header.plainSize >= 0
            && header.storedSize - UNDERSTATED <= chunk.storedSize
            && header.plainSize - UNDERSTATED <= chunk.plainSize,
        "a page has the wrong size");
    return header;
  }

  /** Returns the page's offset, for {@link #loadSkipped}. */
  long skip(PageHeader header) {
    long offset = in.position();
    in.seek(offset + header.storedSize);
    return offset;
  }

  /** An earlier page, in an array of its own. */
  byte[] loadSkipped(PageHeader header, long offset) throws IOException {
    long position = in.position();
    in.seek(offset);
    byte[] page = load(header, new byte[header.plainSize + SLACK]);
    in.seek(position);
    return page;
  }

  /** The page, at the start of {@code reused} or of a larger array. */
  byte[] load(PageHeader header, byte[] reused) throws IOException {
    in.read(header.storedSize, spare, stored);
    checkState(
        header.checksum == null
            || header.checksum == PageCodecs.checksum(stored.bytes, stored.offset, stored.length),
        "a page does not match its checksum");
    int size = header.plainSize;
    int levels = header.repetitionBytes + header.definitionBytes;
    checkState(levels >= 0 && levels <= Math.min(stored.length, size), "a page has the wrong size");
    byte[] page = size + SLACK > reused.length ? new byte[size + size / 16 + SLACK] : reused;
    System.arraycopy(stored.bytes, stored.offset, page, 0, levels);
    CompressionCodec codec =
        requireNonNull(CompressionCodec.findByValue(chunk.codec), "its codec is unknown");
    PageCodecs.decompress(
        header.compressed ? codec : CompressionCodec.UNCOMPRESSED,
        stored.set(stored.bytes, stored.offset + levels, stored.length - levels),
        new Slice().set(page, levels, size - levels));
    return page;
  }
}
