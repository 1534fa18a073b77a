package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A condition on a column of the left side and one of the right, as the user named them. */
public sealed interface Criterion extends Serializable {
  String left();

  String right();

  /** Returns the setting that gives such a test. */
  Setting setting();

  /** Returns the left's column for side 0, and else the right's. */
  default String columnOf(int side) {
    return side == 0 ? left() : right();
  }

  /** Returns the tests among a step's settings. Those of distances come first, in their order. */
  static List<Criterion> allOf(Settings step) {
    return Stream.of(Setting.NEAR, Setting.IF)
        .flatMap(setting -> step.list(setting, Criterion.class).stream())
        .toList();
  }

  /** Two key columns of a rule are equal. */
  record Key(String left, String right) implements Criterion {
    @Override
    public Setting setting() {
      return Setting.ON;
    }

    @Override
    public String toString() {
      return left.equals(right) ? left : left + "=" + right;
    }
  }

  /** The left's value compares so with the right's. */
  record Compared(String left, Filter.Operator operator, String right) implements Criterion {
    private static final Pattern FORM =
        Pattern.compile("([^=!<>]*+)(<=|>=|!=|<>|==?|<|>)([^=!<>]*+)");

    /** Reads a test such as {@code sum<=most}. */
    public static Compared parse(String test) {
      java.util.regex.Matcher parts = FORM.matcher(test);
      Arguments.require(
          parts.matches() && !parts.group(1).isBlank() && !parts.group(3).isBlank(),
          "%s cannot read %q. It takes a left column, one of = != < <= > >= and a right column,"
              + " as in sum<=most. Give each test its own %s, and test against a value with %s.",
          Setting.IF,
          test,
          Setting.IF,
          Setting.WHERE);
      String sign = parts.group(2).replace("<>", "!=").replace("==", "=");
      Filter.Operator operator =
          Arrays.stream(Filter.Operator.values())
              .filter(each -> each.spelling.equals(sign))
              .findFirst()
              .orElseThrow();
      return new Compared(parts.group(1).strip(), operator, parts.group(3).strip());
    }

    @Override
    public Setting setting() {
      return Setting.IF;
    }

    @Override
    public String toString() {
      return left + operator.spelling + right;
    }
  }

  /** The two values lie at most so far apart. A share is one of the left value's size. */
  record Near(String left, String right, Distance distance) implements Criterion {
    /** Adding an amount with more digits to each value would take without end. */
    private static final int MAX_DIGITS = 1000;

    public Near {
      Arguments.require(distance.amount().signum() >= 0, Setting.NEAR + " cannot be negative.");
      Arguments.require(
          Math.abs((long) distance.amount().scale()) <= MAX_DIGITS,
          Setting.NEAR + " takes an amount of at most 1,000 digits.");
    }

    @Override
    public Setting setting() {
      return Setting.NEAR;
    }

    @Override
    public String toString() {
      return new Key(left, right) + ":" + distance.withUnit();
    }
  }
}
