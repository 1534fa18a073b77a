package dev.tagjoin.internal.connector.jsonl;

import static dev.tagjoin.internal.connector.jsonl.JsonScanner.spacesAt;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.jsonl.JsonScanner.Malformed;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.text.Lines;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;

/** Takes objects apart into their top-level fields. Their text stays until {@link #forget}. */
final class JsonObjects implements Closeable {
  private static final byte[] NULL = "null".getBytes(UTF_8);

  private final TextChunk chunk;
  private final JsonRecords records;
  private final ByteBuilder text = new ByteBuilder();
  private final JsonScanner scanner = new JsonScanner(text);
  private final Slice record = new Slice();
  private final JsonMembers members = new JsonMembers(scanner, text);
  private boolean allowsNulls;
  private boolean isNull;
  private int start;
  private int end;

  // The lines that were last fetched: their array, their range in the text, and the next one's
  // start.
  private byte[] lines = {};
  private int linesStart;
  private int linesEnd;
  private int next;
  private long fetched;

  JsonObjects(TextChunk chunk, JsonRecords records) {
    this.chunk = chunk;
    this.records = records;
  }

  /** Returns where the current object stands in its file. */
  long offset() {
    return records.offset() + start - linesStart;
  }

  long consumed() throws IOException {
    return (long) (records.consumed() * (1 - (linesEnd - next) / (double) Math.max(1, fetched)));
  }

  /** Returns whether the text holds further objects. */
  boolean hasLines() {
    return next < linesEnd;
  }

  ByteBuilder text() {
    return text;
  }

  JsonScanner scanner() {
    return scanner;
  }

  void forget() {
    if (!hasLines()) {
      text.clear();
    }
  }

  /** Returns the current object's fields. */
  JsonMembers members() {
    return members;
  }

  /** Lets a line be null, and so have no fields. */
  void allowNulls() {
    allowsNulls = true;
  }

  boolean isNull() {
    return isNull;
  }

  /** Returns where the current object stands in the text. */
  int start() {
    return start;
  }

  int length() {
    return end - start;
  }

  /** Moves to the next object. After a bad row with content, it can go on. */
  boolean next() throws IOException {
    if (!hasLines() && !fetch()) {
      return false;
    }
    start = next;
    try {
      endAt(parse(lines, start));
      return true;
    } catch (Malformed e) {
      throw bad(e);
    }
  }

  /**
   * Moves to the next of the {@linkplain #hasLines fetched} objects if a pattern reads it into a
   * row. The {@link #members} do not tell of such an object.
   */
  boolean next(LinePatterns patterns, int row) {
    int lineBreak = patterns.read(lines, next, row);
    if (lineBreak == LinePattern.MISFIT) {
      return false;
    }
    start = next;
    endAt(lineBreak);
    return true;
  }

  /** Makes one of the objects that were last fetched the next again, by its {@link #start}. */
  void moveBackTo(int objectStart) {
    next = objectStart;
  }

  /** Parses the current object again without a stencil, so that each field knows its range. */
  void parseByNames() {
    try {
      if (!isNull) {
        members.parse(lines, spacesAt(lines, start), false);
      }
    } catch (Malformed e) {
      throw new IllegalStateException(e);
    }
  }

  private boolean fetch() throws IOException {
    if (!records.next(record)) {
      return false;
    }
    linesStart = next = text.length();
    linesEnd = linesStart + record.length;
    fetched += record.length + 1;
    lines = scanner.begin(record);
    return true;
  }

  private void endAt(int lineBreak) {
    end = lineBreak;
    next = JsonScanner.blanksAt(lines, lineBreak, linesEnd);
  }

  private BadRow bad(Malformed cause) {
    int lineBreak = start;
    while (!Lines.isBreak(lines[lineBreak])) {
      lineBreak++;
    }
    endAt(lineBreak);
    String reason =
        Message.of(
            "%s is not one whole JSON object (%s).",
            records instanceof ArrayElements ? "the element" : "the line",
            Display.clip(String.valueOf(cause.getMessage())));
    return new BadRow(chunk, offset(), Arrays.copyOfRange(lines, start, end), reason, null);
  }

  /** Returns the offset of the line's break. */
  private int parse(byte[] line, int from) throws Malformed {
    int at = spacesAt(line, from);
    isNull = allowsNulls && Arrays.equals(line, at, at + NULL.length, NULL, 0, NULL.length);
    if (line[at] != '{' && !isNull) {
      throw new Malformed("It does not start with {");
    }
    at = spacesAt(line, isNull ? at + NULL.length : members.parse(line, at));
    if (!Lines.isBreak(line[at])) {
      throw new Malformed("Text follows its end");
    }
    return at;
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
