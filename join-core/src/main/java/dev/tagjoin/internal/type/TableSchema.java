package dev.tagjoin.internal.type;

import dev.tagjoin.internal.vector.Layout;
import java.io.Serializable;
import java.util.List;

/** The columns of a table or a file. Names may be empty, and in text they may repeat. */
public record TableSchema(List<Column> columns) implements Serializable {
  public static TableSchema ofText(List<String> names) {
    return new TableSchema(names.stream().map(Column::text).toList());
  }

  public int size() {
    return columns.size();
  }

  public Type type(int column) {
    return columns.get(column).type();
  }

  public List<Layout> layouts() {
    return columns.stream().map(column -> column.type().layout()).toList();
  }

  public List<String> names() {
    return columns.stream().map(Column::name).toList();
  }
}
