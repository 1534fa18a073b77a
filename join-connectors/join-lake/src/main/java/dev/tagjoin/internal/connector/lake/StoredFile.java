package dev.tagjoin.internal.connector.lake;

import static dev.tagjoin.internal.type.SchemaPairing.ABSENT;

import dev.tagjoin.internal.connector.format.FieldIds;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Conversion;
import dev.tagjoin.internal.type.SchemaFit;
import dev.tagjoin.internal.type.SchemaPairing;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Widening;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An opened data or delete file, with the way to find a table's fields in it.
 *
 * @param constants by field id, the cells that the file's partition gives all its rows; a null
 *     stands for a null
 */
public record StoredFile(
    TableFile file, Matching matching, Map<Integer, byte @Nullable []> constants) {
  /** What tells which of a file's columns is a field. */
  public enum Matching {
    IDS,
    NAMES
  }

  /**
   * Returns the index of a field among stored columns or a struct's fields, or {@link
   * SchemaPairing#ABSENT}.
   */
  int find(LakeField field, List<Column> stored, FieldIds ids) {
    if (matching == Matching.IDS) {
      return IntStream.range(0, stored.size())
          .filter(index -> Objects.equals(ids.child(index).id(), field.id()))
          .findFirst()
          .orElse(ABSENT);
    }
    return SchemaPairing.byName(stored, field.storedNames());
  }

  /**
   * Returns the file's column that a column of the table is read from, or {@link
   * SchemaPairing#ABSENT}.
   */
  int find(LakeField field) {
    return constants.containsKey(field.id())
        ? ABSENT
        : find(field, file.schema().columns(), file.fieldIds());
  }

  /**
   * Converts a stored cell to a field's, whose parts may be others, in another order or of wider
   * types. It returns null if the bytes stay as they are.
   *
   * @throws IllegalArgumentException if the field cannot have been stored in that type
   */
  @Nullable Conversion conversion(Type from, FieldIds ids, LakeField field) {
    if (!from.isNested() || from.kind() != field.type().kind()) {
      return Widening.promotion(from, field.column());
    }
    SchemaFit fit = new SchemaFit(field.type().children());
    for (int index = 0; index < field.children().size(); index++) {
      LakeField child = field.children().get(index);
      int source = from.kind() == Type.Kind.STRUCT ? find(child, from.children(), ids) : index;
      if (source == ABSENT) {
        fit.fill(index, absent(child));
      } else {
        Type part = from.children().get(source).type();
        fit.take(index, source, part, conversion(part, ids.child(source), child));
      }
    }
    return fit.ofCells(from);
  }

  /** Returns the cell of a field that is not read from the file. */
  byte @Nullable [] absent(LakeField field) {
    return constants.containsKey(field.id()) ? constants.get(field.id()) : field.initialDefault();
  }

  /** Returns the file's columns that these fields need, ascending. */
  List<Integer> columnsOf(List<LakeField> fields) {
    return fields.stream()
        .map(this::find)
        .filter(index -> index != ABSENT)
        .distinct()
        .sorted()
        .toList();
  }
}
