package dev.tagjoin.internal.column;

import com.google.common.base.CharMatcher;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.ColumnSurvey;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Addresses;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.NullTokens;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Times;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds how a column orders changes: as numbers, as times, or as strings by their bytes. */
record OrderTypes(CommonTypes commonTypes) {
  private static final Pattern PLAIN_NUMBER = Pattern.compile("[-+]?\\d+(\\.\\d+)?");

  /** Dates and clocks whose bytes are not in their order, such as 31/12/2026 or 4 Mar 9:30 PM. */
  private static final Pattern LOCAL_TIME =
      Pattern.compile(
          "(?i)^\\d\\d?[-/.]\\d\\d?[-/.]\\d{2,4}\\b|\\d ?[ap]m\\b|\\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-. ]+\\d");

  /** Dates such as 01MAY2026, 12/2025 or Q4-2025. A few ids look so by chance, but never all. */
  private static final Pattern YEAR_LAST =
      Pattern.compile(
          "(?i)^(\\d{1,4}[-/. ]?)?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|^\\D{0,4}\\d\\d?\\D{1,10}(19|20)\\d\\d(?!\\d)");

  /** Matches a position in a log, which may be hexadecimal, so that 00001E50 is no power of ten. */
  private static final Pattern PADDED_POSITION = Pattern.compile("0\\p{XDigit}{3,}");

  private static final String OTHER = "other";
  private static final String DIGIT = "digit";

  /**
   * Returns how a column is ordered. {@code origins} has the changes' column, and then the table's
   * if there is one.
   */
  CommonType of(List<ResultColumn.Origin> origins, boolean formatIsTaken) throws IOException {
    return isByBytes(origins, formatIsTaken)
        ? CommonType.in(
            Form.TEXT,
            origins.stream()
                .map(commonTypes::operand)
                .filter(own -> own.type().kind() != Type.Kind.BINARY)
                .toList())
        : commonTypes.ofAxis(origins, formatIsTaken);
  }

  private boolean isByBytes(List<ResultColumn.Origin> origins, boolean formatIsTaken)
      throws IOException {
    List<Operand> operands =
        origins.stream()
            .map(commonTypes::operand)
            .filter(own -> own.type().kind() != Type.Kind.NULL)
            .toList();
    if (operands.isEmpty() || !operands.stream().allMatch(Operand::isUntyped)) {
      return !operands.isEmpty()
          && operands.stream().allMatch(own -> own.type().kind() == Type.Kind.BINARY);
    }
    if (origins.stream()
        .anyMatch(origin -> commonTypes.tableOf(origin).isDeclared(origin.index()))) {
      return true;
    }
    Operand own = commonTypes.operand(origins.get(0));
    List<String> first = new ArrayList<>(commonTypes.firstValues(origins.get(0)));
    first.removeAll(own.nullTokens());
    Times times = own.times();
    if (first.stream().allMatch(value -> times.parse(value) != null)
        || (!formatIsTaken && operands.stream().anyMatch(each -> each.dateFormat() != null))) {
      return false;
    }
    boolean isString =
        operands.stream()
            .anyMatch(
                each ->
                    each.type().kind() == Type.Kind.STRING
                        && each.origin() == Operand.Origin.STATED);
    Predicate<String> isValue =
        value ->
            own.suggestsNumbers(value) || times.parse(value) != null || Addresses.isAddress(value);
    boolean isText = own.origin() == Operand.Origin.TEXT;
    if (first.stream().allMatch(PADDED_POSITION.asMatchPredicate()) && areEven(origins, true)) {
      return true;
    }
    if (!isString
        && (isText ? first.stream().anyMatch(isValue) : first.stream().allMatch(isValue))) {
      return false;
    }
    if (first.stream().anyMatch(LOCAL_TIME.asPredicate())
        || first.stream().allMatch(YEAR_LAST.asPredicate())
        || !(isString ? areNoUnevenNumbers(origins) : areEven(origins, isText))) {
      throw Arguments.invalid(
          "%s cannot tell how the values of %q, such as %q, are ordered. For the order of"
              + " their bytes, in which 10 comes before 9, say %s. For numbers give another"
              + " type, and for times %s.",
          Setting.ORDER_BY,
          own.name(),
          first.get(0),
          Setting.TYPES.on("right", own.name() + "=string"),
          Setting.DATE_FORMAT);
    }
    return true;
  }

  /** Strings that are all numbers, of several widths, have two orders that could be meant. */
  private boolean areNoUnevenNumbers(List<ResultColumn.Origin> origins) throws IOException {
    Set<String> widths =
        survey(
            origins,
            (value, found) -> {
              boolean isNumber = PLAIN_NUMBER.matcher(value).matches();
              found.add(isNumber ? value.replaceAll("\\d", "0") : OTHER);
              if (isNumber && value.startsWith("-")) {
                found.add(DIGIT);
              }
            },
            found -> found.contains(OTHER));
    return widths.size() == 1 || widths.contains(OTHER);
  }

  /**
   * Returns whether the values' bytes order the numbers within them, as they do if all are equally
   * long. Values without any digit pass unless {@code needsDigits}.
   */
  private boolean areEven(List<ResultColumn.Origin> origins, boolean needsDigits)
      throws IOException {
    Set<String> lengths =
        survey(
            origins,
            (value, found) -> {
              found.add(Integer.toString(value.length()));
              if (CharMatcher.inRange('0', '9').matchesAnyOf(value)) {
                found.add(DIGIT);
              }
            },
            found -> found.contains(DIGIT) && found.size() > 2);
    return lengths.contains(DIGIT) ? lengths.size() == 2 : !needsDigits;
  }

  /** Notes what a value shows. */
  private interface Look extends Serializable {
    void at(String value, Set<String> found);
  }

  private Set<String> survey(List<ResultColumn.Origin> origins, Look look, ColumnSurvey.Goal goal)
      throws IOException {
    Set<String> all = new HashSet<>();
    for (ResultColumn.Origin origin : origins) {
      Operand operand = commonTypes.operand(origin);
      ColumnSurvey.Probe probe =
          () -> {
            NullTokens nulls = new NullTokens(operand);
            return (cell, found) -> {
              if (cell != null && cell.length > 0 && !nulls.include(cell)) {
                look.at(CellText.of(operand.type(), cell), found);
              }
            };
          };
      if (!goal.isReached(all)) {
        all.addAll(ColumnSurvey.find(commonTypes.tableOf(origin), origin.index(), probe, goal));
      }
    }
    return all;
  }
}
