package dev.tagjoin.internal.connector.scan;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.result.InvalidJoinException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A column that the user adds to an input, as it was written.
 *
 * @param columns the columns that its function takes
 * @param text the value of a constant; empty for any other
 * @param optional whether a table that lacks those columns is left alone
 */
public record AddedColumn(
    String name, Function function, List<String> columns, String text, boolean optional)
    implements Serializable {
  private static final Pattern CONSTANT = Pattern.compile("'((?:[^']++|'')*+)'");
  private static final Pattern CALL = Pattern.compile("(?s)(\\w+)\\s*\\((.*)\\)");
  private static final Pattern COLUMN =
      Pattern.compile("\\G\\s*(?:\"((?:[^\"]++|\"\")++)\"|([^,'\"()\\s][^,()]*?))\\s*(,|\\z)");
  private static final String CHOICES =
      "It takes 'text' in single quotes, negate(COL), coalesce(COL,COL...), year(COL), month(COL),"
          + " day(COL) or hour(COL).";

  /** How the values are made. The list is closed, since this is no expression language. */
  public enum Function {
    CONSTANT,
    NEGATE,
    COALESCE,
    YEAR,
    MONTH,
    DAY,
    HOUR
  }

  /** Reads a value as the user wrote it, or refuses it with the remedy. */
  public static AddedColumn parse(String name, String value, boolean optional) {
    Arguments.require(
        !name.isBlank() && ColumnNames.number(name.strip()) < 0,
        "%s needs a name for its column that is no number, as in paid=negate(amount).",
        Setting.ADD);
    Matcher constant = CONSTANT.matcher(value.strip());
    if (constant.matches()) {
      return new AddedColumn(
          name.strip(),
          Function.CONSTANT,
          List.of(),
          constant.group(1).replace("''", "'"),
          optional);
    }
    Matcher call = CALL.matcher(value.strip());
    if (!call.matches()) {
      throw refused(
          value, CHOICES + " A shell needs further quotes, as in \"loaded='2026-03-01'\".");
    }
    Function function =
        Enums.getIfPresent(Function.class, Ascii.toUpperCase(call.group(1))).or(Function.CONSTANT);
    if (function == Function.CONSTANT) {
      throw refused(value, "There is no such function. " + CHOICES);
    }
    List<String> columns = columnsIn(value, call.group(2));
    if ((columns.size() > 1) != (function == Function.COALESCE)) {
      throw refused(
          value,
          Display.name(function)
              + (function == Function.COALESCE
                  ? " takes two columns or more."
                  : " takes one column."));
    }
    return new AddedColumn(name.strip(), function, columns, "", optional);
  }

  private static List<String> columnsIn(String value, String list) {
    List<String> columns = new ArrayList<>();
    for (Matcher column = COLUMN.matcher(list); column.find(); ) {
      columns.add(
          column.group(1) == null ? column.group(2) : column.group(1).replace("\"\"", "\""));
      if (column.group(3).isEmpty()) {
        return List.copyOf(columns);
      }
    }
    throw refused(
        value,
        "A function takes columns of the input, and nothing nests. Put a name with a comma or a"
            + " bracket in double quotes.");
  }

  private static InvalidJoinException refused(String value, String remedy) {
    return Arguments.invalid("%s cannot read %q. %s", Setting.ADD, value, remedy);
  }

  @Override
  public String toString() {
    return name
        + "="
        + (function == Function.CONSTANT
            ? new Filter.Literal(text, true).toString()
            : Display.name(function) + "(" + String.join(",", columns) + ")");
  }
}
