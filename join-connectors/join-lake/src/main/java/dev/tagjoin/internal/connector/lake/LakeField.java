package dev.tagjoin.internal.connector.lake;

import dev.tagjoin.internal.connector.format.FieldIds;
import dev.tagjoin.internal.connector.scan.RowIds;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A column of a lake table, or a part of one, with how data files know it.
 *
 * @param storedNames what a file calls it where ids do not count
 * @param children one for each child of its type
 * @param initialDefault its cell in files that were written before it was added
 */
@SuppressWarnings("ArrayRecordComponent")
public record LakeField(
    int id,
    List<String> storedNames,
    Column column,
    List<LakeField> children,
    byte @Nullable [] initialDefault)
    implements Serializable {
  /**
   * A row's position in its file, plus this field's constant there. The id is that of Iceberg's
   * {@code _pos}.
   */
  static final LakeField ROW_ID =
      flat(Integer.MAX_VALUE - 2, RowIds.COLUMN.name(), RowIds.COLUMN.type());

  /** The columns of a file of position deletes. */
  public static final List<LakeField> POSITION_DELETE =
      List.of(
          flat(Integer.MAX_VALUE - 101, "file_path", Type.STRING),
          flat(Integer.MAX_VALUE - 102, "pos", Type.LONG));

  private static LakeField flat(int id, String name, Type type) {
    return new LakeField(id, List.of(name), new Column(name, type, false), List.of(), null);
  }

  /** Stands for a type that tagjoin lacks. Only a join that reads such a column fails. */
  public static Type unreadable(String name) {
    return Type.NULL.labelled(name);
  }

  public static TableSchema schemaOf(List<LakeField> fields) {
    return new TableSchema(fields.stream().map(LakeField::column).toList());
  }

  public static FieldIds idsOf(List<LakeField> fields) {
    return new FieldIds(null, fields.stream().map(LakeField::ids).toList());
  }

  public Type type() {
    return column.type();
  }

  /** Returns the names of the {@linkplain #unreadable unreadable} types in it. */
  public Stream<String> unreadableTypes() {
    return type().kind() == Type.Kind.NULL && !type().label().isEmpty()
        ? Stream.of(type().label())
        : children.stream().flatMap(LakeField::unreadableTypes);
  }

  public FieldIds ids() {
    return new FieldIds(id, children.stream().map(LakeField::ids).toList());
  }
}
