package dev.tagjoin.internal.connector.jsonl;

import static dev.tagjoin.internal.connector.jsonl.JsonScanner.spacesAt;

import dev.tagjoin.internal.connector.jsonl.JsonMembers.Field;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The last members of one object and its closing brace, as a {@link Stencil} that later objects may
 * fit. It starts after the last nested object whose own fields are read, since those vary most.
 */
final class ObjectTail {
  /** A shorter text is parsed as quickly as it is compared. */
  private static final int LEAST_LENGTH = 4 * Long.BYTES;

  /** Is the field that precedes the tail. */
  final Field before;

  /** Is the {@linkplain JsonMembers#layout layout} of the objects that can have the tail. */
  final int layout;

  final Stencil stencil;
  final Field[] fields;

  /** Has the fields whose values must be read. */
  final Field[] asked;

  /** Has the place of each asked value in the stencil. */
  final int[] offsets;

  /** Has the length of each asked value's content if it is a string without escapes, or -1. */
  final int[] stringLengths;

  private ObjectTail(Field before, int layout, List<Field> fields, byte[] line, int from, int to) {
    this.before = before;
    this.layout = layout;
    this.fields = fields.toArray(Field[]::new);
    asked = fields.stream().filter(field -> field.isAsked).toArray(Field[]::new);
    offsets = Stream.of(asked).mapToInt(field -> field.start - from).toArray();
    stringLengths = Stream.of(asked).mapToInt(ObjectTail::plainLength).toArray();
    Stencil.Builder builder = new Stencil.Builder(line, from, to);
    fields.stream()
        .filter(field -> !field.isPinned)
        .forEach(field -> builder.loosen(field.start, field.end));
    stencil = builder.cut(from, to);
  }

  // The content of a string with escapes has been rewritten elsewhere in the text.
  private static int plainLength(Field field) {
    boolean isPlain =
        field.value.token == JsonValue.Token.STRING && field.value.start == field.start + 1;
    return isPlain ? field.value.length : -1;
  }

  /**
   * Returns the tail of the object that has just been parsed in a range of a line, or null if too
   * little of it could be passed over.
   *
   * @param opening the field that stands before the object's first
   */
  static @Nullable ObjectTail of(JsonMembers object, Field opening, byte[] line, int from, int to) {
    List<Field> all = Stream.iterate(opening, Field::follower).limit(object.size() + 1L).toList();
    int last = all.size() - 1;
    while (last > 0 && all.get(last).inner == null) {
      last--;
    }
    List<Field> fields = all.subList(last + 1, all.size());
    int start = spacesAt(line, (last == 0 ? from : spacesAt(line, all.get(last).end)) + 1);
    long asked = fields.stream().filter(field -> field.isAsked).count();
    return 2 * asked >= fields.size() || to - start < LEAST_LENGTH
        ? null
        : new ObjectTail(all.get(last), object.layout(), fields, line, start, to);
  }
}
