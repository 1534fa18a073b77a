package dev.tagjoin.internal.connector.lake;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.tagjoin.internal.connector.FieldIds;
import dev.tagjoin.internal.connector.TableFile;
import dev.tagjoin.internal.type.Column;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A data or delete file, with the way to find a table's fields in it.
 *
 * @param constants by field id, the cells that the file's partition gives all its rows; a null
 *     stands for a null
 */
public record StoredFile(
    TableFile file, Matching matching, Map<Integer, byte @Nullable []> constants)
    implements Serializable {
  /** What tells which of a file's columns is a field. */
  public enum Matching {
    IDS,
    NAMES
  }

  static final int ABSENT = -1;

  /** The index of a field among stored columns or a struct's fields, or {@link #ABSENT}. */
  int find(LakeField field, List<Column> stored, FieldIds ids) {
    if (matching == Matching.IDS) {
      return IntStream.range(0, stored.size())
          .filter(index -> Objects.equals(ids.child(index).id(), field.id()))
          .findFirst()
          .orElse(ABSENT);
    }
    List<String> names = Lists.transform(stored, Column::name);
    return Stream.concat(
            field.storedNames().stream().map(names::indexOf),
            field.storedNames().stream()
                .map(name -> Iterables.indexOf(names, name::equalsIgnoreCase)))
        .filter(index -> index >= 0)
        .findFirst()
        .orElse(ABSENT);
  }

  /** The file's column that a column of the table is read from, or {@link #ABSENT}. */
  int find(LakeField field) {
    return constants.containsKey(field.id())
        ? ABSENT
        : find(field, file.schema().columns(), file.fieldIds());
  }

  /** The cell of a field that is not read from the file. */
  byte @Nullable [] absent(LakeField field) {
    return constants.containsKey(field.id()) ? constants.get(field.id()) : field.initialDefault();
  }

  /** The file's columns that these fields need, ascending. */
  List<Integer> columnsOf(List<LakeField> fields) {
    return fields.stream()
        .map(this::find)
        .filter(index -> index != ABSENT)
        .distinct()
        .sorted()
        .toList();
  }
}
