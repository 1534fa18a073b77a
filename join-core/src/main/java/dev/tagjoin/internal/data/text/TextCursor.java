package dev.tagjoin.internal.data.text;

import com.google.common.base.Utf8;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.internal.data.files.Storage;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Walks the records of one chunk, and says what is wrong with those that are not sound text. */
public final class TextCursor implements Closeable {
  private static final int BUFFER_SIZE = 1 << 16;
  private static final int SAMPLE_BUFFER_SIZE = 1 << 13;

  private final TextChunk chunk;
  private final FSDataInputStream stored;
  private final InputStream text;
  private final RecordScanner scanner;
  private final boolean utf8;
  private final Slice record = new Slice();

  public TextCursor(TextChunk chunk, Configuration conf) throws IOException {
    this.chunk = chunk;
    TextFile file = chunk.text();
    utf8 = file.isUtf8();
    stored = Storage.open(file.path(), conf);
    try {
      long from = new RecordStart(file, stored).before(chunk);
      text = file.decode(stored, from, conf);
      scanner =
          new RecordScanner(
              text, from, file.dialect(), chunk.exact() ? BUFFER_SIZE : SAMPLE_BUFFER_SIZE);
    } catch (IOException e) {
      stored.close();
      throw unreadable(e, 0);
    }
  }

  public RecordScanner scanner() {
    return scanner;
  }

  /** Moves to the next record, whether sound or not. */
  public boolean advance() throws IOException {
    do {
      try {
        if (!scanner.next(chunk.end())) {
          return false;
        }
      } catch (IOException e) {
        throw unreadable(e, scanner.offset());
      }
      if (scanner.flaw() == RecordScanner.Flaw.TOO_LONG) {
        throw new BadRow(
            chunk,
            scanner.offset(),
            null,
            "the line is longer than the limit of "
                + Display.size(RecordScanner.MAX_RECORD_BYTES)
                + ". Is this a text file with line breaks?",
            null);
      }
    } while (scanner.offset() < chunk.start());
    return true;
  }

  /** What is wrong with the record's quotes or bytes; null if nothing. */
  public @Nullable String fault() {
    if (!scanner.isSurelyAscii() && !isDecodable()) {
      return "its bytes are not "
          + chunk.text().encoding()
          + (chunk.text().dialect().equals(Dialect.LINES)
              ? "."
              : ". Name the encoding, for example "
                  + Setting.ENCODING.to("windows-1252")
                  + ", or for one side "
                  + Setting.ENCODING.on("left", "")
                  + " or "
                  + Setting.ENCODING.on("right", "")
                  + ".");
    }
    if (scanner.flaw() == RecordScanner.Flaw.NONE) {
      return null;
    }
    return (scanner.flaw() == RecordScanner.Flaw.OPEN_QUOTE
            ? "a quote is opened and not closed."
            : "text follows a closing quote.")
        + " If quotes are plain text in this file, use "
        + Setting.NO_QUOTE
        + ".";
  }

  public boolean isDecodable() {
    scanner.record(record);
    return utf8
        ? Utf8.isWellFormed(record.bytes, record.offset, record.length)
        : !record.text().contains(TextFile.UNDECODABLE);
  }

  /** The current record as a bad row. */
  public BadRow bad(String reason, @Nullable Throwable cause) {
    return new BadRow(chunk, scanner.offset(), scanner.record(record).copy(), reason, cause);
  }

  public long consumed() throws IOException {
    return chunk.text().isSplittable()
        ? Math.max(0, scanner.endOffset() - chunk.start())
        // The buffer has read ahead, so take the share of it that was scanned.
        : (long)
            (stored.getPos() * (scanner.endOffset() / (double) Math.max(1, scanner.readOffset())));
  }

  private IOException unreadable(IOException cause, long offset) {
    if (chunk.text().codec() == null) {
      return cause;
    }
    return new BadRow(
        chunk,
        offset,
        null,
        "the file cannot be decompressed ("
            + cause.getMessage()
            + "). It is cut short, damaged, or not what its suffix says.",
        cause);
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
