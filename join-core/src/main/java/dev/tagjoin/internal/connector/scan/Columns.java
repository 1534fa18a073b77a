package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.result.InvalidJoinException;
import java.util.List;
import java.util.stream.IntStream;

/** Finds columns by name, whatever their case and surrounding spaces, or by number. */
public final class Columns {
  public static final int MAX_COLUMNS = 65_536;

  private Columns() {}

  /** Returns the index of one column of {@code owner}. A name wins over a number. */
  public static int find(List<String> names, String column, String owner) {
    List<Integer> found = ColumnNames.named(names, column);
    if (found.size() > 1) {
      throw Arguments.invalid(
          "Columns %s and %s of %s are both named %q. Choose one by its number.",
          found.get(0) + 1, found.get(1) + 1, owner, column);
    }
    if (found.size() == 1) {
      return found.get(0);
    }
    int number = ColumnNames.number(column);
    if (number < 1 || number > names.size()) {
      throw new InvalidJoinException(missing(names, column, owner));
    }
    return number - 1;
  }

  /**
   * Returns the index of a result's column that is to name folders. Readers would let it hide a
   * namesake.
   */
  public static int findPartition(List<String> names, String column) {
    int index = find(names, column, "the result");
    String folded = ColumnNames.fold(names.get(index));
    if (names.stream().filter(name -> ColumnNames.fold(name).equals(folded)).count() > 1) {
      throw Arguments.invalid(
          "%s names %q, but the result has another column of that name, whatever its case."
              + " Give one another name with %s.",
          Setting.PARTITION_BY, names.get(index), Setting.RENAME);
    }
    return index;
  }

  /** Returns whether a name or number stands for any of these columns. */
  public static boolean has(List<String> names, String column) {
    int number = ColumnNames.number(column);
    return (number > 0 && number <= names.size()) || !ColumnNames.named(names, column).isEmpty();
  }

  /** Returns the names of columns that have none. */
  public static List<String> numbered(int width) {
    return IntStream.rangeClosed(1, width).mapToObj(number -> "column" + number).toList();
  }

  public static String missing(List<String> names, String column, String owner) {
    String known =
        ColumnNames.number(column) < 0
            ? "Its columns are: " + Display.list(names)
            : "Its columns are numbered from 1 to " + names.size() + ".";
    return "There is no column " + Display.quoted(column) + " in " + owner + ".\n" + known;
  }
}
