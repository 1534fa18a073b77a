package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.FieldPath;
import dev.tagjoin.internal.type.Numbers;
import dev.tagjoin.internal.type.Times;
import java.io.Serializable;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A test of one column, as the user wrote it.
 *
 * @param optional whether a table that lacks the column is left alone
 * @param setting the one that messages name for it
 * @param other the column that it is compared with, or null if it is tested against values
 */
public record Filter(
    String column,
    Operator operator,
    List<Literal> values,
    boolean optional,
    Setting setting,
    @Nullable String other)
    implements Serializable {
  /** How the column is tested. */
  public enum Operator {
    EQUAL("="),
    NOT_EQUAL("!="),
    LESS("<"),
    AT_MOST("<="),
    GREATER(">"),
    AT_LEAST(">="),
    IN(" in "),
    NOT_IN(" not in "),
    IS_NULL(" is null"),
    IS_NOT_NULL(" is not null");

    public final String spelling;

    Operator(String spelling) {
      this.spelling = spelling;
    }

    public boolean needsOrder() {
      return this == LESS || this == AT_MOST || this == GREATER || this == AT_LEAST;
    }

    private Operator opposite() {
      return switch (this) {
        case EQUAL -> NOT_EQUAL;
        case NOT_EQUAL -> EQUAL;
        case LESS -> AT_LEAST;
        case AT_MOST -> GREATER;
        case GREATER -> AT_MOST;
        case AT_LEAST -> LESS;
        case IN -> NOT_IN;
        case NOT_IN -> IN;
        case IS_NULL -> IS_NOT_NULL;
        case IS_NOT_NULL -> IS_NULL;
      };
    }

    /** Returns whether a cell passes that compares so with a value. */
    public boolean admits(int order) {
      return switch (this) {
        case LESS -> order < 0;
        case AT_MOST -> order <= 0;
        case GREATER -> order > 0;
        case AT_LEAST -> order >= 0;
        case NOT_EQUAL, NOT_IN -> order != 0;
        default -> order == 0;
      };
    }
  }

  /** A value, without the quotes that it may have stood in. */
  public record Literal(String text, boolean quoted) implements Serializable {
    @Override
    public String toString() {
      return quoted ? "'" + text.replace("'", "''") + "'" : text;
    }
  }

  /** Creates a test against values. */
  public Filter(
      String column, Operator operator, List<Literal> values, boolean optional, Setting setting) {
    this(column, operator, values, optional, setting, null);
  }

  /** Returns the one or two columns that it tests. */
  public Stream<String> columns() {
    return Stream.concat(Stream.of(column), Stream.ofNullable(other));
  }

  public static Filter parse(String test, boolean optional) {
    return new FilterParser(Setting.WHERE).parse(test, optional);
  }

  /** Reads a test that another setting gives in the syntax of {@link Setting#WHERE}. */
  public static Filter parse(String test, Setting setting) {
    return new FilterParser(setting).parse(test, false);
  }

  /** Returns the test that a value passes just if it fails this one. A null may pass neither. */
  public Filter opposite() {
    return new Filter(column, operator.opposite(), values, optional, setting, other);
  }

  /**
   * Refuses a bare word that names one of a table's columns, or a field of one. {@code setting}
   * gave the test.
   */
  public void requireNoColumnOf(InputTable table, Setting setting) {
    for (Literal value : values) {
      if (!value.quoted
          && Numbers.parse(value.text) == null
          && new Times(null).parse(value.text) == null
          && namesColumn(value.text, table)) {
        List<Literal> mended =
            values.stream()
                .map(each -> namesColumn(each.text, table) ? new Literal(each.text, true) : each)
                .toList();
        throw Arguments.invalid(
            "%s tests a column against values, but %q is a column of %s.%s If the text is meant, put it in quotes: %t",
            setting,
            value.text,
            table.name(),
            adviceOnComparing(value.text, table),
            new Filter(column, operator, mended, optional, setting));
      }
    }
  }

  private String adviceOnComparing(String word, InputTable table) {
    if (setting != Setting.WHERE || operator == Operator.IN || operator == Operator.NOT_IN) {
      return " Such a test cannot compare two columns.";
    }
    String name = word.replaceFirst("^" + Pattern.quote(table.name() + "."), "");
    boolean isOwn =
        table.scanner().filters().stream().anyMatch(test -> test.getValue().equals(this));
    return isOwn
        ? Message.of(
            " To compare two columns, write %s.",
            setting.to(new Filter(column, operator, List.of(), optional, setting, name)))
        : Message.of(" To compare two columns of different inputs, use %s.", Setting.IF);
  }

  private static boolean namesColumn(String word, InputTable table) {
    String prefix = table.name() + ".";
    // A single letter is mostly a code, so op=D does not mean a column d.
    if ((word.length() == 1
            ? table.columns().contains(word)
            : !ColumnNames.named(table.columns(), word).isEmpty())
        || (word.startsWith(prefix) && namesColumn(word.substring(prefix.length()), table))) {
      return true;
    }
    int dot = word.indexOf('.');
    return dot > 0
        && ColumnNames.named(table.columns(), word.substring(0, dot)).stream()
            .anyMatch(
                root -> FieldPath.find(table.schema().type(root), word.substring(dot + 1)) != null);
  }

  @Override
  public String toString() {
    if (other != null) {
      return column + operator.spelling + "column(" + other + ")";
    }
    String all = values.stream().map(Literal::toString).collect(Collectors.joining(", "));
    return column
        + operator.spelling
        + (operator == Operator.IN || operator == Operator.NOT_IN ? "(" + all + ")" : all);
  }
}
