package dev.tagjoin.internal.data.text;

import com.google.common.io.ByteStreams;
import dev.tagjoin.internal.base.bytes.Words;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import org.apache.hadoop.fs.FSDataInputStream;

/**
 * Finds, without reading the file from its start, an offset where a record surely starts.
 *
 * <p>A line starts a record unless it continues a quoted field, and a record of several lines is
 * always well formed. So read on as if inside quotes: if that ends badly, as it soon does in real
 * files, the line starts a record. If it ends well, try an earlier line.
 */
final class RecordStart {
  private static final int FIRST_STEP_BACK = 1 << 12;
  private static final int BYTE_ORDER_MARK_BYTES = 3;

  private final TextFile file;
  private final FSDataInputStream in;
  private final byte[] buffer = new byte[1 << 13];

  RecordStart(TextFile file, FSDataInputStream in) {
    this.file = file;
    this.in = in;
  }

  /** An offset from which scanning meets every record of the chunk. */
  long before(TextChunk chunk) throws IOException {
    for (long back = 0;
        chunk.start() - back > file.dataStart();
        back = Math.max(FIRST_STEP_BACK, back * 4)) {
      long line = lineStart(chunk.start() - back, chunk.end());
      if (line >= chunk.end()
          || !chunk.exact()
          || !file.dialect().quoting()
          || !couldBeQuoted(line)) {
        return line;
      }
    }
    return file.dataStart();
  }

  private long lineStart(long from, long end) throws IOException {
    in.seek(from - 1);
    for (long offset = from; offset < end; ) {
      int count = in.readNBytes(buffer, 0, buffer.length);
      for (int at = 0; at < count; at++) {
        if (Lines.isBreak(buffer[at])) {
          return Math.min(end, offset + at);
        }
      }
      offset = count == 0 ? end : offset + count;
    }
    return end;
  }

  private boolean couldBeQuoted(long line) throws IOException {
    if (!followsOpeningQuote(line)) {
      return false;
    }
    in.seek(line);
    InputStream unclosable =
        ByteStreams.limit(new Unclosed(in), RecordScanner.MAX_RECORD_BYTES + 1L);
    InputStream quoted =
        new SequenceInputStream(new ByteArrayInputStream(new byte[] {'"'}), unclosable);
    RecordScanner scanner = new RecordScanner(quoted, 1, file.dialect(), buffer.length);
    return scanner.next(Long.MAX_VALUE) && scanner.flaw() == RecordScanner.Flaw.NONE;
  }

  // Whether a field starts with a quote within a record's reach before the line.
  private boolean followsOpeningQuote(long line) throws IOException {
    byte[] block = new byte[1 << 16];
    long earliest = Math.max(0, line - RecordScanner.MAX_RECORD_BYTES - 1);
    for (long end = line; end > earliest; end -= block.length - 1) {
      long start = Math.max(0, end - block.length);
      int count = (int) (end - start);
      in.readFully(start, block, 0, count);
      for (int at = Words.indexOf(block, 0, count, '"');
          at < count;
          at = Words.indexOf(block, at + 1, count, '"')) {
        // Blocks overlap by a byte. The first field may follow a byte order mark.
        if (start + at <= BYTE_ORDER_MARK_BYTES
            || (at > 0
                && (block[at - 1] == file.dialect().delimiter() || Lines.isBreak(block[at - 1])))) {
          return true;
        }
      }
    }
    return false;
  }

  private static final class Unclosed extends FilterInputStream {
    Unclosed(InputStream in) {
      super(in);
    }

    @Override
    public void close() {}
  }
}
