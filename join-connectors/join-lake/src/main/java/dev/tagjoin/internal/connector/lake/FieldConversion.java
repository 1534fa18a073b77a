package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.FieldIds;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Widening;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a nested field's cell of a stored one, whose parts may be others, in another order or of
 * narrower types.
 */
final class FieldConversion implements Conversion {
  private final int[] sources;
  private final @Nullable Conversion[] conversions;
  private final @Nullable Slice[] absent;
  private final int[] starts;
  private final Slice part = new Slice();

  private FieldConversion(StoredFile file, Type from, FieldIds ids, LakeField to) {
    sources = new int[to.children().size()];
    conversions = new Conversion[sources.length];
    absent = new Slice[sources.length];
    starts = new int[from.children().size()];
    for (int index = 0; index < sources.length; index++) {
      LakeField child = to.children().get(index);
      int source = from.kind() == Type.Kind.STRUCT ? file.find(child, from.children(), ids) : index;
      sources[index] = source;
      if (source == StoredFile.ABSENT) {
        byte[] cell = file.absent(child);
        absent[index] = cell == null ? null : Slice.of(cell);
      } else {
        conversions[index] = of(file, from.children().get(source).type(), ids.child(source), child);
      }
    }
  }

  /**
   * Null if the stored bytes stay as they are.
   *
   * @throws IllegalArgumentException if the field cannot have been stored in that type
   */
  static @Nullable Conversion of(StoredFile file, Type from, FieldIds ids, LakeField field) {
    Type to = field.type();
    if (from.isNested() && from.kind() == to.kind()) {
      FieldConversion parts = new FieldConversion(file, from, ids, field);
      return parts.changesNothing() ? null : parts;
    }
    if (from.kind() == Type.Kind.NULL || (isBytes(from) && isBytes(to))) {
      return null;
    }
    boolean isTime =
        from.kind() == to.kind()
            && (to.kind() == Type.Kind.TIMESTAMP || to.kind() == Type.Kind.TIME);
    if (isTime || (from.kind() == Type.Kind.DATE && to.kind() == Type.Kind.TIMESTAMP)) {
      // The table says whether it is an instant. INT96 and old writers cannot.
      Type stored =
          isTime ? new Type(from.kind(), from.size(), from.scale(), to.utc(), List.of()) : from;
      return stored.equals(to) ? null : Casts.of(Operand.of(field.column().name(), stored), to);
    }
    boolean widens =
        from.isExactNumber()
            ? to.isNumber() && (to.isFloating() || from.scale() <= to.scale())
            : from.isFloating() && to.kind() == Type.Kind.DOUBLE;
    if (!widens && from.kind() != to.kind()) {
      throw new IllegalArgumentException(
          "it stores "
              + Display.quoted(field.column().name())
              + " as "
              + Display.plain(from.toString())
              + ", but the table has it as "
              + Display.plain(to.toString())
              + ".");
    }
    return widens || to.kind() != Type.Kind.DECIMAL
        ? Widening.conversion(from, to)
        : Casts.of(Operand.of(field.column().name(), from), to);
  }

  private static boolean isBytes(Type type) {
    return type.isText()
        || type.kind() == Type.Kind.BINARY
        || type.kind() == Type.Kind.UUID
        || type.kind() == Type.Kind.JSON;
  }

  private boolean changesNothing() {
    return sources.length == starts.length
        && IntStream.range(0, sources.length)
            .allMatch(index -> sources[index] == index && conversions[index] == null);
  }

  @Override
  public boolean apply(Slice cell, ByteBuilder out) {
    int at = cell.offset;
    // A struct has one round, also if it has no bytes. A list or a map has one for each entry.
    for (boolean isDue = starts.length == 0; isDue || at < cell.end(); isDue = false) {
      for (int index = 0; index < starts.length; index++) {
        starts[index] = at;
        Cells.framed(cell.bytes, at, part);
        at = part.end();
      }
      for (int index = 0; index < sources.length; index++) {
        put(
            sources[index] == StoredFile.ABSENT
                ? absent[index]
                : Cells.framed(cell.bytes, starts[sources[index]], part),
            conversions[index],
            out);
      }
    }
    return true;
  }

  private static void put(@Nullable Slice value, @Nullable Conversion conversion, ByteBuilder out) {
    if (value == null || conversion == null) {
      Cells.putFramed(value, out);
      return;
    }
    int start = Cells.begin(out);
    if (conversion.apply(value, out)) {
      Cells.end(start, out);
    }
  }
}
