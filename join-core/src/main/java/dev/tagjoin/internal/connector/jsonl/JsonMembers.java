package dev.tagjoin.internal.connector.jsonl;

import static dev.tagjoin.internal.connector.jsonl.JsonScanner.spacesAt;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.connector.jsonl.JsonScanner.Malformed;
import dev.tagjoin.internal.connector.scan.Documents;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Takes the objects that stand in one place of each line apart into their fields. Most have their
 * fields in the order of the last, so it tries the name that it expects before it reads one.
 */
final class JsonMembers {
  private static final int CACHED_NAMES = 1 << 10;

  /** A tail that has fitted so many objects has paid for being made. */
  private static final int FITS_THAT_PAY = 64;

  private static final int MOST_MISSES_BETWEEN_TAILS = 1 << 12;

  private final JsonScanner scanner;
  private final ByteBuilder text;
  private final JsonValue name = new JsonValue();
  private final Map<String, Field> fields = new HashMap<>();
  private final @Nullable Field[] byHash = new Field[CACHED_NAMES];
  // Stands before an object's first field.
  private final Field opening = new Field("");
  private long number;
  private int size;
  private int lastSize;
  private int layout;
  private boolean skipsUnasked;

  // This has the last members of an earlier object, which the next objects may fit.
  private @Nullable ObjectTail tail;
  private long tailsMade;
  private long stamp;
  private long tailsFitted;
  private int missesBetweenTails = 1;
  private int missesLeft = 1;

  /** A name, and its value in the last object that had it. */
  static final class Field {
    final String name;
    final JsonValue value = new JsonValue();

    /** What the table's values of it are known to have in common; null if it has no such column. */
    @Nullable Shape shape;

    /** Takes its value apart if that is an object; null if nobody asks for those fields. */
    @Nullable JsonMembers inner;

    /** Has the text of its last nested value, if that is likely to repeat; otherwise null. */
    byte @Nullable [] usual;

    /** Tells whether a reader wants its values. */
    boolean isAsked;

    /** Tells whether a stencil must have its very value, and not only one like it. */
    boolean isPinned;

    /** Is where its value starts, if the last object was parsed whole and not by a stencil. */
    int start;

    /** Is where that value ends. */
    int end;

    private final Label label;
    private final Slice bytes;
    // The field that followed last, and so probably will again.
    private Field follower = this;
    private long seenIn = -1;

    private Field(String name) {
      this.name = name;
      label = new Label(name);
      bytes = Slice.of(name);
    }

    Field follower() {
      return follower;
    }

    /** Returns whether an object that is its value is taken apart, or compared with the last. */
    boolean hasOwnParser() {
      return inner != null || usual != null;
    }
  }

  JsonMembers(JsonScanner scanner, ByteBuilder text) {
    this.scanner = scanner;
    this.text = text;
  }

  Field field(String fieldName) {
    Field field = fields.computeIfAbsent(fieldName, Field::new);
    field.isAsked = true;
    tail = null;
    return field;
  }

  /** Makes the {@link #stamp} change whenever a field's value does. */
  void pin(Field field) {
    field.isPinned = true;
    tail = null;
  }

  /** Returns the current object's {@linkplain Documents.Value#stamp stamp}. */
  long stamp() {
    return stamp;
  }

  /**
   * Lets it pass the plain values of fields that nobody has asked for, and note only their names.
   */
  void skipUnasked() {
    skipsUnasked = true;
  }

  /** Returns a number that stays the same for as long as the objects have the same fields. */
  int layout() {
    return layout;
  }

  /** Returns what takes the objects in one of its fields apart, from the next line on. */
  JsonMembers open(Field field) {
    if (field.inner == null) {
      field.inner = new JsonMembers(scanner, text);
    }
    return field.inner;
  }

  /** Returns the current object's first field. The others are its followers. */
  Field first() {
    return opening.follower;
  }

  boolean isRead(Field field) {
    return field.isAsked || !skipsUnasked;
  }

  /** Returns the current object's number of fields. */
  int size() {
    return size;
  }

  /** Returns whether the last object that it took apart has a field, be it null or not. */
  boolean has(Field field) {
    return field.seenIn == number;
  }

  boolean hasValue(Field field) {
    return has(field) && field.value.token != JsonValue.Token.NULL;
  }

  /** Takes the object that starts at an offset apart, and returns the offset after it. */
  int parse(byte[] line, int from) throws Malformed {
    return parse(line, from, true);
  }

  /** Without {@code usesTails}, every field of it and of its inner objects gets its range. */
  int parse(byte[] line, int from, boolean usesTails) throws Malformed {
    number++;
    size = 0;
    stamp = Documents.Value.NO_STAMP;
    int at = spacesAt(line, from + 1);
    Field field = opening;
    ObjectTail known = usesTails ? tail : null;
    for (boolean more = line[at] != '}'; more; ) {
      if (known != null
          && field == known.before
          && layout == known.layout
          && known.stencil.fits(line, at)) {
        return readTail(known, line, at);
      }

      if (field.follower != opening && field.follower.label.standsAt(line, at)) {
        at += field.follower.label.length();
      } else {
        at = readName(line, at, field);
      }
      field = field.follower;
      if (field.seenIn == number) {
        throw new Malformed("It has the field '" + field.name + "' twice");
      }
      field.seenIn = number;
      at = spacesAt(line, at);
      field.start = at;
      if (line[at] == '{') {
        at = readObject(line, at, field, usesTails);
      } else {
        at = isRead(field) ? scanner.value(at, field.value) : scanner.skip(at);
      }
      field.end = at;
      at = spacesAt(line, at);
      size++;
      more = line[at] == ',';
      at = more ? spacesAt(line, at + 1) : at;
    }
    layout += size == lastSize ? 0 : 1;
    lastSize = size;
    at = scanner.require(at, '}');
    if (skipsUnasked && --missesLeft == 0) {
      renewTail(line, from, at);
    }
    return at;
  }

  private int readTail(ObjectTail known, byte[] line, int from) throws Malformed {
    for (Field field : known.fields) {
      field.seenIn = number;
    }
    size += known.fields.length;
    for (int index = 0; index < known.asked.length; index++) {
      int at = from + known.offsets[index];
      Field field = known.asked[index];
      if (known.stringLengths[index] >= 0) {
        field.value.set(JsonValue.Token.STRING, at + 1, at + 1 + known.stringLengths[index]);
      } else if (line[at] == '{') {
        readObject(line, at, field, true);
      } else {
        scanner.value(at, field.value);
      }
    }
    tailsFitted++;
    stamp = known.before == opening ? tailsMade : Documents.Value.NO_STAMP;
    return from + known.stencil.length();
  }

  // Where objects are seldom alike, it tries ever less often.
  private void renewTail(byte[] line, int from, int to) {
    missesBetweenTails =
        tailsFitted >= FITS_THAT_PAY
            ? 1
            : Math.min(2 * missesBetweenTails, MOST_MISSES_BETWEEN_TAILS);
    missesLeft = missesBetweenTails;
    tailsFitted = 0;
    tailsMade++;
    tail = ObjectTail.of(this, opening, line, from, to);
  }

  private int readObject(byte[] line, int from, Field field, boolean usesTails) throws Malformed {
    byte[] usual = field.usual;
    int end;
    if (field.inner != null) {
      end = field.inner.parse(line, from, usesTails);
    } else if (usual == null) {
      return scanner.value(from, field.value);
    } else if (usual.length > 0
        && Arrays.equals(
            line, from, Math.min(line.length, from + usual.length), usual, 0, usual.length)) {
      end = from + usual.length;
    } else {
      end = scanner.value(from, field.value);
      field.usual = Arrays.copyOfRange(line, from, end);
    }
    field.value.set(JsonValue.Token.NESTED, from, end);
    return end;
  }

  /** Makes the field of the next name the follower of {@code before}, and passes the colon. */
  private int readName(byte[] line, int from, Field before) throws Malformed {
    int at = scanner.value(from, name);
    if (name.token != JsonValue.Token.STRING) {
      throw new Malformed("A name is not in quotes");
    }
    int slot = (int) Words.hash(text.array(), name.start, name.length) & (CACHED_NAMES - 1);
    Field field = byHash[slot];
    if (field == null || !field.bytes.sameBytes(text.array(), name.start, name.length)) {
      field = fields.computeIfAbsent(name.text(text.array()), Field::new);
      byHash[slot] = field;
    }
    before.follower = field;
    layout++;
    return scanner.require(spacesAt(line, at), ':');
  }
}
