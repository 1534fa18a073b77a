package dev.tagjoin.internal.connector.jsonl;

import static dev.tagjoin.internal.connector.jsonl.JsonScanner.spacesAt;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.jsonl.JsonScanner.Malformed;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.text.Lines;
import dev.tagjoin.internal.connector.text.TextChunk;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Takes objects apart into their top-level fields. Their text stays until {@link #forget}. */
final class JsonObjects implements Closeable {
  private static final int CACHED_NAMES = 1 << 10;

  private final TextChunk chunk;
  private final JsonRecords records;
  private final ByteBuilder text = new ByteBuilder();
  private final JsonScanner scanner = new JsonScanner(text);
  private final Slice record = new Slice();
  private final JsonValue name = new JsonValue();
  private final Map<String, Field> fields = new HashMap<>();
  private final @Nullable Field[] byHash = new Field[CACHED_NAMES];
  // Stands before an object's first field.
  private final Field opening = new Field("");
  private long number;
  private int start;
  private int end;

  // The lines that were last fetched: their array, their range in the text, and the next one's
  // start.
  private byte[] lines = {};
  private int linesStart;
  private int linesEnd;
  private int next;
  private long fetched;

  /** A name, and its value in the last object that had it. */
  static final class Field {
    final String name;
    final JsonValue value = new JsonValue();

    /** What the table's values of it are known to have in common; null if it has no such column. */
    @Nullable Shape shape;

    private final Label label;
    private final Slice bytes;
    // The field that followed last, and so probably will again.
    private Field follower = this;
    private long seenIn;

    private Field(String name) {
      this.name = name;
      label = new Label(name);
      bytes = Slice.of(name);
    }

    Field follower() {
      return follower;
    }
  }

  private int size;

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

  void forget() {
    if (!hasLines()) {
      text.clear();
    }
  }

  Field field(String fieldName) {
    return fields.computeIfAbsent(fieldName, Field::new);
  }

  /** Returns the current object's first field. The others are its followers. */
  Field first() {
    return opening.follower;
  }

  /** Returns the current object's number of fields. */
  int size() {
    return size;
  }

  boolean hasValue(Field field) {
    return field.seenIn == number && field.value.token != JsonValue.Token.NULL;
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
    number++;
    size = 0;
    int at = spacesAt(line, from);
    if (line[at] != '{') {
      throw new Malformed("It does not start with {");
    }
    at = spacesAt(line, at + 1);
    Field field = opening;
    for (boolean more = line[at] != '}'; more; ) {
      if (field.follower != opening && field.follower.label.standsAt(line, at)) {
        at += field.follower.label.length();
      } else {
        at = readName(at, field);
      }
      field = field.follower;
      if (field.seenIn == number) {
        throw new Malformed("It has the field '" + field.name + "' twice");
      }
      field.seenIn = number;
      at = spacesAt(line, scanner.value(spacesAt(line, at), field.value));
      size++;
      more = line[at] == ',';
      at = more ? spacesAt(line, at + 1) : at;
    }
    at = spacesAt(line, scanner.require(at, '}'));
    if (!Lines.isBreak(line[at])) {
      throw new Malformed("Text follows its end");
    }
    return at;
  }

  /** Makes the field of the next name the follower of {@code before}, and passes the colon. */
  private int readName(int from, Field before) throws Malformed {
    int at = scanner.value(from, name);
    if (name.token != JsonValue.Token.STRING) {
      throw new Malformed("A name is not in quotes");
    }
    int slot = (int) Words.hash(text.array(), name.start, name.length) & (CACHED_NAMES - 1);
    Field field = byHash[slot];
    if (field == null || !field.bytes.sameBytes(text.array(), name.start, name.length)) {
      field = field(name.text(text.array()));
      byHash[slot] = field;
    }
    before.follower = field;
    return scanner.require(spacesAt(lines, at), ':');
  }

  @Override
  public void close() throws IOException {
    records.close();
  }
}
