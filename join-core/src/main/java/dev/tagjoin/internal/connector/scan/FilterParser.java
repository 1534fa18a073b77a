package dev.tagjoin.internal.connector.scan;

import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.result.InvalidJoinException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Reads a {@link Filter}, and refuses what looks like a slip. */
final class FilterParser {
  private static final String COLUMN = "(?is)\\s*([^=!<>]*?[^=!<>\\s])";
  private static final Pattern COMPARISON =
      Pattern.compile(COLUMN + "\\s*(<=|>=|!=|<>|==?|<|>)\\s*(\\S.*?)\\s*");
  private static final Pattern NULL_TEST = Pattern.compile(COLUMN + "\\s+is\\s+(not\\s+)?null\\s*");
  private static final Pattern LIST =
      Pattern.compile(COLUMN + "\\s+(not\\s+)?in\\s*\\((.*)\\)\\s*");
  private static final String QUOTED = "'(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")*+\"";
  private static final Pattern ITEM =
      Pattern.compile("\\G\\s*(" + QUOTED + "|[^,'\"()\\s][^,()]*?)\\s*(,|\\z)");
  private static final Pattern OTHER_COLUMN = Pattern.compile("(?is)column\\s*\\(\\s*(.*?)\\s*\\)");
  private static final Pattern CONNECTIVE = Pattern.compile("(?i)\\s(and|or)\\s|&&|\\|\\|");

  private static final Pattern TEST_BEFORE_CONNECTIVE =
      Pattern.compile(COLUMN + "\\s+(is\\s+(not\\s+)?null\\s|in\\s*\\([^()]*\\)\\s*(and|or)\\s)");

  private final Setting setting;

  FilterParser(Setting setting) {
    this.setting = setting;
  }

  Filter parse(String test, boolean optional) {
    if (TEST_BEFORE_CONNECTIVE.matcher(test).lookingAt()) {
      requireOneTest(test, test.replaceAll(QUOTED, ""));
    }
    java.util.regex.Matcher nullTest = NULL_TEST.matcher(test);
    java.util.regex.Matcher list = LIST.matcher(test);
    java.util.regex.Matcher comparison = COMPARISON.matcher(test);
    if (nullTest.matches()) {
      return new Filter(
          nullTest.group(1),
          nullTest.group(2) == null ? Filter.Operator.IS_NULL : Filter.Operator.IS_NOT_NULL,
          List.of(),
          optional,
          setting);
    }
    if (list.matches()) {
      return new Filter(
          list.group(1),
          list.group(2) == null ? Filter.Operator.IN : Filter.Operator.NOT_IN,
          items(test, list.group(3)),
          optional,
          setting);
    }
    if (!comparison.matches()) {
      requireOneTest(test, test);
      throw refused(
          test,
          "It takes a column, one of = != < <= > >= and a value, as in qty>=10; or COL is null, COL"
              + " is not null, COL in (A, B) or COL not in (A, B).");
    }
    String column = comparison.group(1);
    String sign = comparison.group(2).replace("<>", "!=").replace("==", "=");
    String value = comparison.group(3);
    if (!value.matches(QUOTED)) {
      requireOneTest(test, value);
      if (value.matches("(?s)([<>=]|!=).*")) {
        String meant =
            sign.equals("=") && value.charAt(0) != '!'
                ? CharMatcher.is('=').trimFrom(value.substring(0, 1)) + "="
                : sign;
        throw refused(
            test,
            "Write "
                + Display.plain(column + meant + CharMatcher.anyOf("<>=! ").trimLeadingFrom(value))
                + ", or put the value in quotes.");
      }
    }
    Filter.Operator operator =
        Arrays.stream(Filter.Operator.values())
            .filter(each -> each.spelling.equals(sign))
            .findFirst()
            .orElseThrow();
    java.util.regex.Matcher other = OTHER_COLUMN.matcher(value);
    if (!other.matches()) {
      return new Filter(column, operator, List.of(literal(value)), optional, setting);
    }
    if (setting != Setting.WHERE) {
      throw refused(
          test,
          Message.of(
              "It tests a column against values, and only %s compares two columns.",
              Setting.WHERE));
    }
    if (other.group(1).isEmpty()) {
      throw refused(test, "Name the other column, as in paid<column(due).");
    }
    return new Filter(
        column, operator, List.of(), optional, setting, literal(other.group(1)).text());
  }

  private List<Filter.Literal> items(String test, String text) {
    List<Filter.Literal> items = new ArrayList<>();
    for (java.util.regex.Matcher item = ITEM.matcher(text); item.find(); ) {
      items.add(literal(item.group(1)));
      if (item.group(2).isEmpty()) {
        return items;
      }
    }
    requireOneTest(test, text.replaceAll(QUOTED, ""));
    throw refused(
        test,
        "A list has values with commas between them, as in qty in (5, 20). Put a value with a comma"
            + " or a bracket in quotes.");
  }

  private static Filter.Literal literal(String value) {
    if (!value.matches("(?s)(['\"]).*\\1")) {
      return new Filter.Literal(value, false);
    }
    String quote = value.substring(0, 1);
    return new Filter.Literal(
        value.substring(1, value.length() - 1).replace(quote + quote, quote), true);
  }

  private void requireOneTest(String test, String bare) {
    java.util.regex.Matcher connective = CONNECTIVE.matcher(bare);
    if (connective.find()) {
      boolean isAnd = connective.group().strip().matches("(?i)and|&&");
      throw refused(
          test,
          Message.of(
              "%s If this is one value, put it in quotes.",
              isAnd
                  ? "Give each test its own " + setting + "; all must hold."
                  : "For one of several values, write COL in (A, B)."));
    }
  }

  private InvalidJoinException refused(String test, String remedy) {
    return new InvalidJoinException(
        setting + " cannot read " + Display.quoted(test) + ". " + remedy);
  }
}
