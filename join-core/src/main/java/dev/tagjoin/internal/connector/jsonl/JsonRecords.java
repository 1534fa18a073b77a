package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.connector.text.TextCursor;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** The text of a chunk's objects, each on one line. */
interface JsonRecords extends Closeable {
  /**
   * Points {@code view} at the next one or more; false at the end. After a bad row with content, it
   * can go on.
   */
  boolean next(Slice view) throws IOException;

  /** Returns where the first of those starts in the file's text. */
  long offset();

  long consumed() throws IOException;

  /** The lines that are not blank. */
  final class OfLines implements JsonRecords {
    private final TextCursor cursor;
    private boolean started;
    private long offset;

    OfLines(TextChunk chunk, Configuration conf) throws IOException {
      cursor = new TextCursor(chunk, conf);
    }

    @Override
    public boolean next(Slice view) throws IOException {
      if (started && cursor.advance(view)) {
        offset = cursor.scanner().endOffset() - view.length;
        int blank = JsonScanner.blanksAt(view.bytes, view.offset, view.end()) - view.offset;
        offset += blank;
        view.set(view.bytes, view.offset + blank, view.length - blank);
        if (view.length > 0) {
          return true;
        }
      }
      do {
        if (!cursor.advance()) {
          return false;
        }
      } while (isBlank(cursor.scanner().record(view)));
      started = true;
      offset = cursor.scanner().offset();
      String fault = cursor.fault();
      if (fault != null) {
        throw cursor.bad(fault, null);
      }
      return true;
    }

    private static boolean isBlank(Slice line) {
      return JsonScanner.blanksAt(line.bytes, line.offset, line.end()) == line.end();
    }

    @Override
    public long offset() {
      return offset;
    }

    @Override
    public long consumed() throws IOException {
      return cursor.consumed();
    }

    @Override
    public void close() throws IOException {
      cursor.close();
    }
  }
}
