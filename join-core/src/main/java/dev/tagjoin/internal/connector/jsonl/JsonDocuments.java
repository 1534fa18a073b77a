package dev.tagjoin.internal.connector.jsonl;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.connector.scan.AlikeRows;
import dev.tagjoin.internal.connector.scan.Documents;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a chunk's objects with the fields of their fields, in the one pass that parses them. */
final class JsonDocuments implements Documents {
  private final JsonObjects objects;

  private final Root root;
  private final LinePlaces lines;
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
    lines.truncate(0);
    return !hasEnded;
  }

  @Override
  public boolean next() throws IOException {
    if (hasEnded
        || lines.isFull()
        || (!objects.hasLines() && objects.text().length() >= Batch.FULL_BYTES / 2)) {
      return false;
    }
    hasEnded = !objects.next();
    lines.add();
    return !hasEnded;
  }

  @Override
  public int row() {
    return lines.size() - 1;
  }

  @Override
  public boolean findsAlikeRows() {
    return true;
  }

  @Override
  public AlikeRows alikeRows(int columns) {
    return new AlikeLines(objects, lines, columns);
  }

  /** Returns the field behind one of its places. */
  static JsonMembers.Field fieldOf(Value place) {
    return ((Member) place).field;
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
  private class Member extends ScannedValue implements Value {
    private final JsonMembers owner;
    private final JsonMembers.Field field;
    private final JsonValue value;
    private final ByteBuilder text;

    Member(JsonMembers owner, JsonMembers.Field field) {
      super(objects.text(), field.value);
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
    public boolean isStored() {
      return false;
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
