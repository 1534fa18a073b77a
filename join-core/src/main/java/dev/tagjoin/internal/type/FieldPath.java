package dev.tagjoin.internal.type;

import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.message.ColumnNames;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field inside a struct or a JSON object, such as {@code id} in {@code user.id}.
 *
 * @param fields the places of the fields that lead through structs
 * @param members the names that then lead through JSON objects
 * @param type that of the field
 */
public record FieldPath(List<Integer> fields, List<String> members, Type type)
    implements Serializable {
  /** Follows names that are parted by dots; null if the type has no such field. */
  public static @Nullable FieldPath find(Type root, String path) {
    List<Integer> fields = new ArrayList<>();
    List<String> names = Splitter.on('.').splitToList(path);
    Type type = root;
    for (int at = 0; at < names.size(); at++) {
      if (type.kind() == Type.Kind.JSON) {
        return new FieldPath(fields, List.copyOf(names.subList(at, names.size())), type);
      }
      List<Integer> found =
          ColumnNames.named(Lists.transform(type.children(), Column::name), names.get(at));
      if (type.kind() != Type.Kind.STRUCT || found.size() != 1) {
        return null;
      }
      fields.add(found.get(0));
      type = type.children().get(found.get(0)).type();
    }
    return new FieldPath(fields, List.of(), type);
  }

  /** Moves the view of a cell to the field; null if that or anything around it is null. */
  public @Nullable Slice read(Slice cell) {
    Slice part = cell;
    for (int depth = 0; part != null && depth < fields.size(); depth++) {
      int at = cell.offset;
      for (int field = 0; field <= fields.get(depth); field++, at = cell.end()) {
        part = Cells.framed(cell.bytes, at, cell);
      }
    }
    for (int depth = 0; part != null && depth < members.size(); depth++) {
      part = JsonText.member(part, members.get(depth));
    }
    return part;
  }
}
