package dev.tagjoin.internal.connector.text;

import com.google.common.math.LongMath;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Utf8Text;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.jspecify.annotations.Nullable;

/** Walks the records of one chunk, and says what is wrong with those that are not sound text. */
public final class TextCursor implements Closeable {
  private static final int BUFFER_SIZE = RecordBlock.MAX_BYTES;
  private static final int SAMPLE_BUFFER_SIZE = 1 << 13;

  private final TextChunk chunk;
  private final TextFile file;
  private final Configuration conf;
  private final InputStream text;
  private final RecordScanner scanner;
  private final boolean utf8;
  private final Slice record = new Slice();
  // Tells the progress in a file that is not split.
  private @Nullable FSDataInputStream stored;
  private long start;
  private long end;
  private boolean endIsFinal;
  private long comments;
  private long singlyUntil;

  public TextCursor(TextChunk chunk, Configuration conf) throws IOException {
    this(chunk, null, conf);
  }

  /** With {@code shared}, which stays open, it reads the chunk from there. */
  public TextCursor(TextChunk chunk, @Nullable Lookahead shared, Configuration conf)
      throws IOException {
    this.chunk = chunk;
    this.conf = conf;
    file = chunk.text();
    utf8 = file.isUtf8();
    start = chunk.start();
    end = chunk.end();
    boolean sample = !chunk.exact();
    long from = start;
    try {
      if (shared != null) {
        text = shared.from(from);
      } else if (start == file.dataStart() || sample || !file.dialect().spansLines()) {
        // The line in which the byte before the chunk stands is passed over.
        from = Math.max(file.dataStart(), start - 1);
        stored = file.input().open(conf);
        text = file.decode(stored, from, conf);
      } else {
        Lookahead ahead = new Lookahead(file, conf);
        from = firstRecord(ahead);
        text = ahead.rest(from);
      }
    } catch (IOException e) {
      throw chunk.unreadable(e, 0);
    }
    scanner =
        new RecordScanner(
            text,
            from,
            file.dialect(),
            sample || shared != null ? SAMPLE_BUFFER_SIZE : BUFFER_SIZE);
  }

  private long firstRecord(Lookahead ahead) throws IOException {
    try {
      long found = new RecordStart(file, ahead).find(start, end);
      endIsFinal = found == RecordStart.NONE;
      end = endIsFinal ? 0 : end;
      start = Math.max(start, found);
      return endIsFinal ? 0 : found;
    } catch (IOException e) {
      try (ahead) {
        throw e;
      }
    }
  }

  // Takes over the records before the place where the next chunk's reader can start.
  private void settleEnd() throws IOException {
    endIsFinal = true;
    long earliest = end - RecordStart.reach(file.dialect());
    if (chunk.exact()
        && file.dialect().spansLines()
        && end < file.size()
        && earliest > file.dataStart()
        && (earliest < start || scanner.metUnusual())) {
      try (Lookahead ahead = new Lookahead(file, conf)) {
        // The place is a line break. If that is an empty row, the next reader cannot tell.
        long found = new RecordStart(file, ahead).find(end, Long.MAX_VALUE);
        end = Math.max(end, LongMath.saturatedAdd(found, 1));
      }
    }
  }

  public RecordScanner scanner() {
    return scanner;
  }

  /** Moves to the next record that is no comment, whether sound or not. */
  public boolean advance() throws IOException {
    while (nextRecord()) {
      if (scanner.flaw() == RecordScanner.Flaw.TOO_LONG) {
        throw fatal(
            "the line is longer than the limit of "
                + Display.size(file.dialect().recordLimit())
                + ". Is this a text file with line breaks?");
      }
      if (scanner.offset() >= start) {
        if (!scanner.isComment()) {
          return true;
        }
        comments++;
      }
    }
    return false;
  }

  /** Moves past the next records, if the block takes any. One record must have been read singly. */
  public boolean advance(RecordBlock block) throws IOException {
    Slice ahead = ahead(record);
    if (!block.read(ahead, scanner.offset(), end)) {
      return false;
    }
    scanner.pass(block.end(), block.maySpanLines());
    return true;
  }

  /**
   * Points {@code lines} at the next whole lines and moves past them, if they are sound text. Their
   * last break is left out. One line must have been read singly.
   */
  public boolean advance(Slice lines) throws IOException {
    if (scanner.endOffset() < singlyUntil || !utf8) {
      return false;
    }
    byte[] bytes = ahead(lines).bytes;
    int stop = lines.offset + (int) Math.min(lines.length, end - scanner.offset());
    do {
      stop--;
    } while (stop > lines.offset && bytes[stop] != '\n');
    if (stop <= lines.offset || !Utf8Text.isValid(bytes, lines.offset, stop)) {
      singlyUntil = scanner.offset() + lines.length;
      return false;
    }
    lines.length = stop - lines.offset;
    scanner.pass(stop, false);
    return true;
  }

  private Slice ahead(Slice view) throws IOException {
    try {
      return scanner.ahead(view);
    } catch (IOException e) {
      throw chunk.unreadable(e, scanner.offset());
    }
  }

  private boolean nextRecord() throws IOException {
    try {
      while (!scanner.next(end)) {
        if (endIsFinal) {
          return false;
        }
        settleEnd();
      }
      return true;
    } catch (IOException e) {
      throw chunk.unreadable(e, scanner.offset());
    }
  }

  /** Returns the comments passed over so far. */
  public long comments() {
    return comments;
  }

  /** Returns what is wrong with the record's quotes or bytes; null if nothing. */
  public @Nullable String fault() {
    if (!scanner.isSurelyAscii() && !isDecodable()) {
      return Message.of(
          "its bytes are not %s%s",
          chunk.text().encoding(),
          file.dialect().isLines()
              ? "."
              : Message.of(
                  ". Name the encoding, for example %s, or for one side %s or %s.",
                  Setting.ENCODING.to("windows-1252"),
                  Setting.ENCODING.on("left", ""),
                  Setting.ENCODING.on("right", "")));
    }
    if (scanner.flaw() == RecordScanner.Flaw.NONE) {
      return null;
    }
    return Message.of(
        "%s%s If quotes are plain text in this file, use %s.",
        scanner.flaw() == RecordScanner.Flaw.OPEN_QUOTE
            ? "a quote is opened and not closed."
            : "text follows a closing quote.",
        quoteAdvice(),
        Setting.NO_QUOTE);
  }

  /** Names the option that would make sense of this record's quotes, if there seems to be one. */
  public String quoteAdvice() {
    Dialect dialect = file.dialect();
    String line = scanner.record(record).text();
    String separator = dialect.separator();
    if (!dialect.hasEscape()
        && (line.contains("\\\"") || line.contains("\\" + separator) || line.endsWith("\\"))) {
      return " If a backslash escapes the character after it, use " + Setting.ESCAPE.to("\\") + ".";
    }
    boolean spaced =
        Pattern.compile("(^|%1$s) ++\"|\" ++($|%1$s)".formatted(Pattern.quote(separator)))
            .matcher(line)
            .find();
    return spaced && dialect.quoting() && !dialect.trim()
        ? " If spaces around quotes are not data, use " + Setting.TRIM_FIELDS + "."
        : "";
  }

  private boolean isDecodable() {
    scanner.record(record);
    return utf8
        ? Utf8Text.isValid(record.bytes, record.offset, record.end())
        : !file.hasUndecodable(record);
  }

  /** Returns the current record as a bad row. */
  public BadRow bad(String reason, @Nullable Throwable cause) {
    return new BadRow(chunk, scanner.offset(), scanner.record(record).copy(), reason, cause);
  }

  /** Returns the current record as a bad row that cannot be skipped. */
  public BadRow fatal(String reason) {
    return new BadRow(chunk, scanner.offset(), null, reason, null);
  }

  public long consumed() throws IOException {
    return file.isSplittable() || stored == null
        ? Math.max(0, scanner.endOffset() - chunk.start())
        // The buffer has read ahead, so take the share of it that was scanned.
        : (long)
            (stored.getPos() * (scanner.endOffset() / (double) Math.max(1, scanner.readOffset())));
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
