package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.scan.ColumnSurvey;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.Criterion;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Form;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Times;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueReader;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the type in which the two columns of a {@link Criterion} meet. Text is compared by value if
 * its first values are numbers or times.
 */
final class CriterionTypes {
  private static final List<Form> FORMS_OF_TEXT =
      List.of(Form.INSTANT, Form.NUMBER, Form.TIME_OF_DAY, Form.ADDRESS);

  private static final int SURVEYED = 8;

  /** Matches what is meant as a number or a time, such as 1,5, $20, (7.00), 5 EUR or 31/12/2026. */
  private static final Pattern DIGITS =
      Pattern.compile(
          "[-+\\u2212(\\p{Sc}\\h]*\\d[-\\d.,:'\\u2019/\\h]*([)%\\p{Sc}]|\\h\\p{Lu}{2,3})?");

  private final Criterion test;
  private final CommonTypes types;
  private final List<ResultColumn.Origin> origins;
  private final List<Operand> operands;
  private final boolean needsOrder;

  /** Has the first different values of each column of text that has any. */
  private final Map<ResultColumn.Origin, List<String>> texts = new LinkedHashMap<>();

  CriterionTypes(Criterion test, ResultColumn left, ResultColumn right, CommonTypes types)
      throws IOException {
    this.test = test;
    this.types = types;
    origins = Stream.concat(left.origins().stream(), right.origins().stream()).toList();
    operands = origins.stream().map(types::operand).toList();
    needsOrder = !(test instanceof Criterion.Compared compared) || compared.operator().needsOrder();
    for (ResultColumn.Origin origin : origins) {
      Set<String> values = types.operand(origin).isUntyped() ? firstValues(origin) : Set.of();
      if (!values.isEmpty()) {
        texts.put(origin, List.copyOf(values));
      }
    }
  }

  /**
   * A column that starts with nulls is searched further, since a guess of text would order numbers
   * wrongly.
   */
  private Set<String> firstValues(ResultColumn.Origin origin) throws IOException {
    Operand operand = types.operand(origin);
    Set<String> values = new LinkedHashSet<>(types.firstValues(origin));
    values.removeIf(value -> isNull(value, operand));
    if (!values.isEmpty()) {
      return values;
    }
    ColumnSurvey.Probe probe =
        () ->
            (cell, found) -> {
              String value = cell == null ? "" : CellText.of(operand.type(), cell).strip();
              if (!isNull(value, operand)) {
                found.add(value);
              }
            };
    return new TreeSet<>(
        ColumnSurvey.find(
            types.tableOf(origin), origin.index(), probe, found -> found.size() >= SURVEYED));
  }

  private static boolean isNull(String value, Operand operand) {
    return value.isEmpty() || operand.nullTokens().contains(value);
  }

  CommonType find() throws IOException {
    CommonType common = operands.stream().anyMatch(CriterionTypes::isTyped) ? ofTyped() : ofText();
    if (test instanceof Criterion.Near near) {
      requireDistance(near.distance(), common);
    } else if (needsOrder && (common.form() == Form.NESTED || common.form() == Form.BASE64)) {
      throw refused("such values have no order. Compare them with = or !=, or name a field.");
    }
    return common;
  }

  private static boolean isTyped(Operand operand) {
    return !operand.isUntyped() && operand.type().kind() != Type.Kind.NULL;
  }

  private CommonType ofTyped() throws IOException {
    // Even an inferred type must give its order to the text that it meets.
    CommonType common =
        CommonType.of(operands.stream().map(each -> isTyped(each) ? each.stated() : each).toList());
    if (!common.form().isOrdinal()) {
      return types.ofComparison(origins);
    }
    requireSomeValue(common.form());
    return common.form() == Form.INSTANT ? ofTimes() : common;
  }

  private CommonType ofText() throws IOException {
    boolean isNear = test instanceof Criterion.Near;
    // A string that the user declared stays one, and a stored one does unless it needs an order.
    boolean staysText =
        !isNear
            && origins.stream()
                .anyMatch(
                    origin ->
                        types.tableOf(origin).isDeclared(origin.index())
                            || (!needsOrder
                                && types.operand(origin).origin() == Operand.Origin.STATED));
    Form form = likeliestForm();
    long all = texts.values().stream().mapToLong(List::size).sum();
    long read = staysText ? 0 : readable(form);
    // A few words among numbers must not make 10 less than 9, or unequal to 10.0. They are bad rows
    // instead.
    if (read > 0 && (isNear || 2 * read >= all)) {
      requireSomeValue(form);
      return form == Form.INSTANT ? ofTimes() : CommonType.in(form, operands);
    }
    if (!staysText) {
      requireAlike();
    }
    if (!staysText && !isNear) {
      requireWordsForOrder();
    }
    if (test instanceof Criterion.Near near && texts.isEmpty()) {
      boolean isSpan = near.distance().unit() == Distance.Unit.SECONDS;
      return CommonType.in(isSpan ? Form.INSTANT : Form.NUMBER, operands);
    }
    return CommonType.in(Form.TEXT, operands);
  }

  /**
   * Returns the form that reads the most values. Digits that fit a date format are dates, unless a
   * distance is given as a number.
   */
  private Form likeliestForm() {
    boolean wantsNumbers =
        test instanceof Criterion.Near near
            && (near.distance().lacksUnit() || near.distance().unit() == Distance.Unit.PERCENT);
    Form best = wantsNumbers ? Form.NUMBER : Form.INSTANT;
    for (Form form : FORMS_OF_TEXT) {
      best = readable(form) > readable(best) ? form : best;
    }
    return best;
  }

  /** Refuses a column of numbers or of times against one that holds no such value. */
  private void requireAlike() {
    for (Form form : FORMS_OF_TEXT) {
      boolean fillsOne =
          texts.entrySet().stream()
              .anyMatch(own -> readable(own.getKey(), form) == own.getValue().size());
      if (fillsOne) {
        requireSomeValue(form);
      }
    }
  }

  /** Refuses to order by their letters values that are numbers or times in an unknown spelling. */
  private void requireWordsForOrder() {
    texts.forEach(
        (origin, values) -> {
          List<String> digits = values.stream().filter(DIGITS.asMatchPredicate()).toList();
          if (needsOrder && 2 * digits.size() > values.size()) {
            throw refused(
                Message.of(
                    "%q of %s holds values such as %q. Say how they are spelled with %s or %s. To"
                        + " order them as text, say %s.",
                    types.operand(origin).name(),
                    types.tableOf(origin).name(),
                    digits.get(0),
                    Setting.LOCALE,
                    Setting.DATE_FORMAT,
                    Setting.TYPES.to(types.operand(origin).name() + "=string")));
          }
        });
  }

  /** Two local times of one zone meet as they stand, so that a day has 24 hours all year. */
  private CommonType ofTimes() throws IOException {
    boolean areLocal =
        operands.stream().map(Operand::zone).distinct().count() == 1
            && operands.stream().noneMatch(operand -> isTyped(operand) && operand.type().utc())
            && texts.keySet().stream().allMatch(this::isLocal);
    return areLocal
        ? CommonType.in(Form.LOCAL_TIME, operands)
        : types.checked(CommonType.in(Form.INSTANT, operands), origins);
  }

  private boolean isLocal(ResultColumn.Origin origin) {
    Times times = types.operand(origin).times();
    return requireNonNull(texts.get(origin)).stream().noneMatch(times::isInstant);
  }

  private long readable(Form form) {
    return texts.keySet().stream().mapToLong(origin -> readable(origin, form)).sum();
  }

  private long readable(ResultColumn.Origin origin, Form form) {
    Operand text = types.operand(origin).withType(Type.TEXT);
    ValueReader reader = new ValueReader(new ValueRule(text, CommonType.in(form, List.of())));
    return requireNonNull(texts.get(origin)).stream()
        .filter(value -> reader.valueOf(value) != null)
        .count();
  }

  private void requireSomeValue(Form form) {
    texts.forEach(
        (origin, values) -> {
          if (readable(origin, form) == 0) {
            throw refused(
                Message.of(
                    "one side holds %s, but %q of %s holds %q. Say how that is spelled with %s or"
                        + " %s, or give both columns one type with %s.",
                    form.domain() == Domain.NUMBER ? "numbers" : "times",
                    types.operand(origin).name(),
                    types.tableOf(origin).name(),
                    values.get(0),
                    Setting.LOCALE,
                    Setting.DATE_FORMAT,
                    Setting.TYPES));
          }
        });
  }

  private void requireDistance(Distance distance, CommonType common) {
    if (operands.stream().allMatch(operand -> operand.type().kind() == Type.Kind.NULL)) {
      return;
    }
    boolean isTime = common.domain().countsSeconds();
    if (!common.form().isOrdinal()) {
      throw refused(
          Message.of(
              "the columns hold neither numbers nor times. Say how they are spelled with %s or %s,"
                  + " or match equal values with %s.",
              Setting.LOCALE, Setting.DATE_FORMAT, Setting.ON));
    } else if (distance.unit() == Distance.Unit.SECONDS && !isTime) {
      throw refused(
          "the columns hold numbers, whose unit is not known. Give a number in that unit.");
    } else if (distance.unit() == Distance.Unit.PERCENT && common.domain() == Domain.TIME) {
      throw refused("the columns hold times, which have no size. Give a span such as 5m.");
    } else if (distance.lacksUnit() && isTime) {
      throw refused(
          Message.of(
              "the columns hold dates or times. Give a span with its unit, such as %sd or %ss.",
              distance, distance));
    }
  }

  private InvalidJoinException refused(String reason) {
    return new InvalidJoinException(test.setting().to(test) + " cannot apply: " + reason);
  }
}
