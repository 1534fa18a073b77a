package dev.tagjoin.internal.value;

import static com.google.common.base.Preconditions.checkArgument;

import dev.tagjoin.internal.message.ColumnNames;
import java.io.Serializable;
import java.util.AbstractList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The names of a table's columns, which remember where each word for a column led. */
public final class ColumnIndex extends AbstractList<String> implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MAX_WORDS = 4096;
  private final List<String> names;
  private final Map<String, Integer> found = new ConcurrentHashMap<>();

  private ColumnIndex(List<String> names) {
    this.names = List.copyOf(names);
  }

  public static ColumnIndex of(List<String> names) {
    return names instanceof ColumnIndex known ? known : new ColumnIndex(names);
  }

  /** Returns the index of a column given by name or number. */
  public int find(String column) {
    Integer known = found.get(column);
    if (known != null) {
      return known;
    }
    List<Integer> named = ColumnNames.named(names, column);
    checkArgument(
        named.size() < 2, "several columns are named '%s'; choose one by its number", column);
    int index = named.isEmpty() ? ColumnNames.number(column) - 1 : named.get(0);
    checkArgument(
        index >= 0 && index < names.size(), "there is no column '%s' among %s", column, names);
    if (found.size() < MAX_WORDS) {
      found.put(column, index);
    }
    return index;
  }

  @Override
  public String get(int index) {
    return names.get(index);
  }

  @Override
  public int size() {
    return names.size();
  }
}
