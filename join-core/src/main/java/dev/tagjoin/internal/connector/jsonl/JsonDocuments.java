package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Documents;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.type.PlainNumbers;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a chunk's objects with the fields of their fields, in the one pass that parses them. */
final class JsonDocuments implements Documents {
  private final JsonObjects objects;

  private final Root root;
  private final LinePlaces lines;
  private int rows;
  private boolean hasEnded;

  JsonDocuments(JsonObjects objects, Chunk chunk) {
    this.objects = objects;
    lines = new LinePlaces(objects, chunk, Batch.MAX_ROWS);
    objects.allowNulls();
    root = new Root();
  }

  @Override
  public Value root() {
    return root;
  }

  @Override
  public boolean nextBlock() {
    objects.forget();
    rows = 0;
    return !hasEnded;
  }

  @Override
  public boolean next() throws IOException {
    if (hasEnded
        || rows == lines.capacity()
        || (!objects.hasLines() && objects.text().length() >= Batch.FULL_BYTES / 2)) {
      return false;
    }
    hasEnded = !objects.next();
    lines.note(rows++);
    return !hasEnded;
  }

  @Override
  public int row() {
    return rows - 1;
  }

  @Override
  public BadRow bad(int row, String reason) {
    return lines.bad(row, reason, null);
  }

  @Override
  public long consumed() throws IOException {
    return objects.consumed();
  }

  @Override
  public void close() throws IOException {
    objects.close();
  }

  /** A field of the objects that {@code owner} takes apart. */
  private class Member implements Value {
    private final JsonMembers owner;
    private final JsonMembers.Field field;
    private final JsonValue value;
    private final ByteBuilder text;

    Member(JsonMembers owner, JsonMembers.Field field) {
      this.owner = owner;
      this.field = field;
      value = field.value;
      text = objects.text();
    }

    JsonMembers members() {
      return owner.open(field);
    }

    @Override
    public Value field(String name) {
      return new Member(members(), members().field(name));
    }

    @Override
    public boolean isPresent() {
      return owner.has(field);
    }

    @Override
    public boolean hasValue() {
      return owner.hasValue(field);
    }

    @Override
    public boolean isObject() {
      return owner.has(field)
          && value.token == JsonValue.Token.NESTED
          && text.array()[value.start] == '{';
    }

    @Override
    public int size() {
      return members().size();
    }

    @Override
    public int layout() {
      return members().layout();
    }

    @Override
    public void pin() {
      owner.pin(field);
    }

    @Override
    public long stamp() {
      return members().stamp();
    }

    @Override
    public void readOnlyAsked() {
      members().skipUnasked();
    }

    @Override
    public List<String> names() {
      return Stream.iterate(members().first(), JsonMembers.Field::follower)
          .limit(size())
          .map(each -> each.name)
          .toList();
    }

    @Override
    public Type type() {
      return value.token == JsonValue.Token.STRING ? Type.STRING : Type.JSON;
    }

    @Override
    public boolean isStored() {
      return false;
    }

    @Override
    public Slice cell(Slice view) {
      return view.set(text.array(), value.start, value.length);
    }

    @Override
    public long count() {
      boolean isWhole =
          value.token == JsonValue.Token.NUMBER && value.hasDigits && value.scale == 0;
      return isWhole ? Math.max(-1, value.digits) : -1;
    }

    @Override
    public boolean addPlain(PlainNumbers numbers, VectorBuilder out) {
      boolean isPlain = value.token == JsonValue.Token.NUMBER && value.hasDigits;
      return (isPlain && numbers.add(value.digits, value.scale, out))
          || addBits(numbers.type().kind(), isPlain, out);
    }

    private boolean addBits(Type.Kind kind, boolean isPlain, VectorBuilder out) {
      if (kind == Type.Kind.BOOLEAN && value.token == JsonValue.Token.BOOLEAN) {
        out.addLong(value.digits);
      } else if (kind == Type.Kind.DOUBLE && isPlain && value.isSurelyDouble()) {
        out.addLong(value.doubleBits(text.array()));
      } else {
        return false;
      }
      return true;
    }

    @Override
    public byte @Nullable [] repeatedJson() {
      if (field.usual == null) {
        field.usual = new byte[0];
      }
      return isObject() ? field.usual : null;
    }
  }

  /** The line itself. */
  private final class Root extends Member {
    Root() {
      super(objects.members(), objects.members().field(""));
    }

    @Override
    JsonMembers members() {
      return objects.members();
    }

    @Override
    public boolean hasValue() {
      return !objects.isNull();
    }

    @Override
    public boolean isObject() {
      return hasValue();
    }
  }
}
