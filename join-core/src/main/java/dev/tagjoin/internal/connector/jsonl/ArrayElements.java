package dev.tagjoin.internal.connector.jsonl;

import com.google.common.base.Utf8;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.text.RecordScanner;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.connector.text.TextFile;
import dev.tagjoin.internal.message.Display;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;

/** The elements of a file that holds one array. Only brackets, commas and quotes count here. */
final class ArrayElements implements JsonRecords {
  private static final int END = -1;
  private static final int BUFFER = 1 << 13;
  private static final int UTF8_MARK = 0xBFBBEF;

  private final TextChunk chunk;
  private final FSDataInputStream stored;
  private final InputStream in;
  private final byte[] buffer = new byte[BUFFER];
  private final ByteBuilder element = new ByteBuilder();
  private long bufferOffset;
  private int at;
  private int limit;
  private long offset;
  private boolean started;
  private boolean ended;

  ArrayElements(TextChunk chunk, Configuration conf) throws IOException {
    this.chunk = chunk;
    stored = chunk.text().input().open(conf);
    try {
      in = chunk.text().decode(stored, 0, conf);
    } catch (IOException e) {
      throw chunk.unreadable(e, 0);
    }
  }

  /** Returns whether a file starts as an array does, and its name allows one. */
  static boolean isArray(TextFile text, Configuration conf) throws IOException {
    if (text.path().getName().matches("(?is).*\\.(jsonl|ndjson)(\\.\\w+)?")) {
      return false;
    }
    try (ArrayElements elements = new ArrayElements(TextChunk.whole(text), conf)) {
      return elements.peekAfterSpaces() == '[';
    }
  }

  @Override
  public boolean next(Slice view) throws IOException {
    if (!started) {
      started = true;
      peekAfterSpaces();
      at++;
      ended = peekAfterSpaces() == ']';
      at += ended ? 1 : 0;
    }
    int first = peekAfterSpaces();
    offset = bufferOffset + at;
    if (ended) {
      if (first != END) {
        throw fatal("text follows the end of the file's array.");
      }
      return false;
    }
    readElement();
    element.viewIn(view);
    if (!Utf8.isWellFormed(view.bytes, 0, view.length) || chunk.text().hasUndecodable(view)) {
      throw new BadRow(
          chunk, offset, view.copy(), "its bytes are not " + chunk.text().encoding() + ".", null);
    }
    return true;
  }

  private void readElement() throws IOException {
    element.clear();
    int depth = 0;
    boolean inString = false;
    boolean escaped = false;
    boolean isIndent = false;
    while (true) {
      int next = peek();
      at++;
      boolean isBreak = next == '\n' || next == '\r';
      if (next == END || (inString && isBreak)) {
        throw fatal(inString ? "a string is not closed." : "the file's array is not closed.");
      }
      if (inString) {
        inString = escaped || next != '"';
        escaped = !escaped && next == '\\';
      } else if (depth == 0 && (next == ',' || next == ']')) {
        ended = next == ']';
        while (element.length() > 0 && element.array()[element.length() - 1] == ' ') {
          element.setLength(element.length() - 1);
        }
        return;
      } else {
        inString = next == '"';
        depth += next == '{' || next == '[' ? 1 : next == '}' || next == ']' ? -1 : 0;
      }
      // The element goes on one line, which needs no indents.
      isIndent = isBreak || (isIndent && (next == ' ' || next == '\t'));
      if (!isIndent || isBreak) {
        element.write(isBreak ? ' ' : next);
      }
      if (element.length() > RecordScanner.MAX_RECORD_BYTES) {
        throw fatal(
            "an element is longer than the limit of "
                + Display.size(RecordScanner.MAX_RECORD_BYTES)
                + ".");
      }
    }
  }

  private int peekAfterSpaces() throws IOException {
    int next = peek();
    while (next == ' ' || next == '\t' || next == '\n' || next == '\r') {
      at++;
      next = peek();
    }
    return next;
  }

  private int peek() throws IOException {
    if (at == limit) {
      bufferOffset += limit;
      try {
        limit = in.readNBytes(buffer, 0, BUFFER);
      } catch (IOException e) {
        throw chunk.unreadable(e, offset);
      }
      at = bufferOffset == 0 && limit >= 3 && Words.head(buffer, 0, 3) == UTF8_MARK ? 3 : 0;
    }
    return at < limit ? buffer[at] & 0xFF : END;
  }

  private BadRow fatal(String reason) {
    return new BadRow(chunk, offset, null, reason, null);
  }

  @Override
  public long offset() {
    return offset;
  }

  @Override
  public long consumed() throws IOException {
    // The buffer has read ahead, so take the share of it that was scanned.
    return (long)
        (stored.getPos() * ((bufferOffset + at) / (double) Math.max(1, bufferOffset + limit)));
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
