package dev.tagjoin.internal.connector.avro;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Words;
import java.io.BufferedInputStream;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.hadoop.fs.FSDataInputStream;

/** The header and the blocks of an Avro file. Each length is held against the file's size. */
final class Container implements Closeable {
  private static final int MARKER = DataFileConstants.SYNC_SIZE;
  private static final int BUFFER = 1 << 13;

  private final FSDataInputStream file;
  private final long size;
  private final AvroHeader header;
  private final byte[] marker = new byte[MARKER];
  private final ByteBuilder scratch = new ByteBuilder();
  private final long firstBlock;
  private CountingInputStream in;
  private BinaryDecoder numbers;
  private long base;

  /** Reads the header. Unless that fails, closing the container closes {@code file}. */
  Container(FSDataInputStream file, long size) throws IOException {
    this.file = file;
    this.size = size;
    in = new CountingInputStream(new BufferedInputStream(file, BUFFER));
    numbers = DecoderFactory.get().directBinaryDecoder(in, null);
    if (!Arrays.equals(in.readNBytes(DataFileConstants.MAGIC.length), DataFileConstants.MAGIC)) {
      throw new IOException("it does not start as Avro does");
    }
    Map<String, String> entries = new LinkedHashMap<>();
    for (long count = numbers.readMapStart(); count != 0; count = numbers.mapNext()) {
      for (long entry = 0; entry < count; entry++) {
        entries.put(readText(UTF_8), readText(ISO_8859_1));
      }
    }
    header = new AvroHeader(entries);
    numbers.readFixed(marker);
    firstBlock = offset();
  }

  private String readText(Charset charset) throws IOException {
    return new String(in.readNBytes(Math.toIntExact(readLength())), charset);
  }

  private long readLength() throws IOException {
    long length = numbers.readLong();
    if (length < 0 || length > size - offset()) {
      throw new EOFException("a block is longer than the file");
    }
    return length;
  }

  AvroHeader header() {
    return header;
  }

  /** Where the next block starts. */
  long offset() {
    return base + in.getCount();
  }

  private void seek(long offset) throws IOException {
    file.seek(offset);
    base = offset;
    in = new CountingInputStream(new BufferedInputStream(file, BUFFER));
    numbers = DecoderFactory.get().directBinaryDecoder(in, numbers);
  }

  void requireWholeEnd() throws IOException {
    seek(size - MARKER);
    readMarker();
  }

  /** Goes to the first block whose preceding marker starts at this offset or after it. */
  void sync(long offset) throws IOException {
    seek(Math.max(offset, firstBlock - MARKER));
    long wantedLow = Words.longAt(marker, 0);
    long wantedHigh = Words.longAt(marker, Long.BYTES);
    long low = 0;
    long high = 0;
    for (int next = in.read(); next >= 0; next = in.read()) {
      low = low >>> Byte.SIZE | high << (Long.SIZE - Byte.SIZE);
      high = high >>> Byte.SIZE | (long) next << (Long.SIZE - Byte.SIZE);
      if (low == wantedLow && high == wantedHigh && in.getCount() >= MARKER) {
        return;
      }
    }
  }

  /** Whether there is another block, and its preceding marker starts before this offset. */
  boolean hasBlockBefore(long end) {
    return offset() < size && offset() - MARKER < end;
  }

  /** Starts the next block. No other can be started before this one has been read whole. */
  Block openBlock() throws IOException {
    long rows = numbers.readLong();
    long length = readLength();
    if (rows < 0) {
      throw new IOException("a block has a wrong number of rows");
    }
    Block block = new Block(this, rows, length);
    // Only the marker shows that the length is sound, and a long block gives rows before its end.
    if (length > Block.MOST_AT_ONCE) {
      passMarkerAt(offset() + length);
    }
    return block;
  }

  /** An empty buffer that lasts until the next call. */
  ByteBuilder scratch() {
    scratch.clear();
    return scratch;
  }

  /** A stretch of the file. It follows the file's position, so only one can be read at a time. */
  InputStream stored(long start, long length) throws IOException {
    if (length < 0) {
      throw new IOException("a block has a wrong length");
    }
    moveTo(start);
    return ByteStreams.limit(
        new InputStream() {
          @Override
          public int read() throws IOException {
            return in.read();
          }

          @Override
          public int read(byte[] bytes, int offset, int count) throws IOException {
            return in.read(bytes, offset, count);
          }
        },
        length);
  }

  void passMarkerAt(long offset) throws IOException {
    moveTo(offset);
    readMarker();
  }

  // A seek drops the buffer, and may cost a distant store a request.
  private void moveTo(long offset) throws IOException {
    if (offset >= offset() && offset - offset() <= BUFFER) {
      ByteStreams.skipFully(in, offset - offset());
    } else {
      seek(offset);
    }
  }

  /** The rows of the blocks whose preceding marker starts before this offset. */
  long countRowsBefore(long end) throws IOException {
    long resume = offset();
    long rows = 0;
    for (seek(firstBlock); hasBlockBefore(end); ) {
      rows += numbers.readLong();
      long length = readLength();
      passMarkerAt(offset() + length);
    }
    seek(resume);
    return rows;
  }

  private void readMarker() throws IOException {
    if (!Arrays.equals(in.readNBytes(MARKER), marker)) {
      throw new EOFException("a block does not end with the file's marker");
    }
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
