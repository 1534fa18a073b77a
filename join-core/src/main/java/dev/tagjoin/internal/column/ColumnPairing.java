package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.key.Domain;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.plan.Distance;
import dev.tagjoin.internal.step.ComparedColumns;
import dev.tagjoin.internal.step.ComparedColumns.Role;
import dev.tagjoin.internal.step.ComparedColumns.Twins;
import dev.tagjoin.internal.step.DifferenceLimit;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.ValueRule;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs the columns of two sides by their names, and tells which have no twin. */
final class ColumnPairing {
  private final Settings settings;
  private final Map<String, Distance> margins;
  private final CommonTypes commonTypes;
  private final List<List<ResultColumn>> pairs = new ArrayList<>();
  private final List<Twins> schemas = new ArrayList<>();
  private final List<String> ignored = new ArrayList<>();
  private final Map<List<ResultColumn>, CommonType> commons = new HashMap<>();
  private boolean isWholeRow;

  /**
   * Pairs columns that are no part of the key. The second of one name meets the other side's
   * second.
   */
  ColumnPairing(
      List<ResultColumn> allLeft,
      List<ResultColumn> allRight,
      Settings settings,
      CommonTypes commonTypes) {
    this.settings = settings;
    margins = settings.map(Setting.WITHIN, Distance.class);
    this.commonTypes = commonTypes;
    List<ResultColumn> left = new ArrayList<>(allLeft);
    List<ResultColumn> rightOnly = new ArrayList<>(allRight);
    Map<ResultColumn, ResultColumn> named = new HashMap<>();
    settings
        .map(Setting.PAIR, String.class)
        .forEach(
            (old, now) -> {
              ResultColumn twin = find(now, allRight, "right");
              if (named.put(find(old, allLeft, "left"), twin) != null || !rightOnly.remove(twin)) {
                throw Arguments.invalid("%s pairs %q or %q twice.", Setting.PAIR, old, now);
              }
            });
    for (String name : settings.list(Setting.IGNORE, String.class)) {
      List<ResultColumn> found =
          Stream.concat(allLeft.stream(), allRight.stream())
              .filter(column -> isNamed(column, name))
              .toList();
      if (found.isEmpty()) {
        throw unknown(Setting.IGNORE, name, Iterables.concat(allLeft, allRight));
      }
      left.removeIf(column -> found.contains(column) || found.contains(named.get(column)));
      rightOnly.removeAll(found);
      ignored.add(found.get(0).name());
    }
    List<ResultColumn> unnamed =
        left.stream().filter(column -> !named.containsKey(column)).toList();
    List<Integer> namesakes = ColumnNames.pair(names(unnamed), names(rightOnly));
    IntStream.range(0, unnamed.size())
        .filter(index -> namesakes.get(index) >= 0)
        .forEach(index -> named.put(unnamed.get(index), rightOnly.get(namesakes.get(index))));
    rightOnly.removeAll(new HashSet<>(named.values()));
    left.stream()
        .filter(named::containsKey)
        .forEach(column -> pairs.add(List.of(column, requireNonNull(named.get(column)))));
    lineUp(allLeft, allRight, named, new HashSet<>(left), new HashSet<>(rightOnly));
    for (String name : margins.keySet()) {
      if (pairs.stream().flatMap(List::stream).noneMatch(column -> isNamed(column, name))) {
        throw unknown(Setting.WITHIN, name, Iterables.concat(pairs));
      }
    }
  }

  /** Lists each column beside its twin. The two sets lack the columns that are ignored. */
  private void lineUp(
      List<ResultColumn> allLeft,
      List<ResultColumn> allRight,
      Map<ResultColumn, ResultColumn> twins,
      Set<ResultColumn> left,
      Set<ResultColumn> rightOnly) {
    List<ResultColumn> rest = new ArrayList<>(allRight);
    rest.removeAll(new HashSet<>(twins.values()));
    for (ResultColumn column : allLeft) {
      ResultColumn twin = twins.get(column);
      Role role =
          !left.contains(column) ? Role.IGNORED : twin == null ? Role.LEFT_ONLY : Role.COMPARED;
      if (role == Role.IGNORED && twin == null) {
        twin =
            rest.stream()
                .filter(other -> !rightOnly.contains(other) && isNamed(other, column.name()))
                .findFirst()
                .orElse(null);
        rest.remove(twin);
      }
      schemas.add(new Twins(role, column.column(), twin == null ? null : twin.column()));
    }
    for (ResultColumn column : rest) {
      Role role = rightOnly.contains(column) ? Role.RIGHT_ONLY : Role.IGNORED;
      schemas.add(new Twins(role, null, column.column()));
    }
  }

  private static ResultColumn find(String name, List<ResultColumn> columns, String side) {
    return columns.get(Columns.find(names(columns), name, side + " beside its key"));
  }

  private static boolean isNamed(ResultColumn column, String name) {
    return ColumnNames.fold(column.name()).equals(ColumnNames.fold(name));
  }

  private static InvalidJoinException unknown(
      Setting setting, String name, Iterable<ResultColumn> columns) {
    return Arguments.invalid(
        "%s names %q, which is no column that would be compared.\nThose are: %s",
        setting,
        name,
        Display.list(names(ImmutableList.copyOf(columns)).stream().distinct().toList()));
  }

  private static List<String> names(List<ResultColumn> columns) {
    return columns.stream().map(ResultColumn::name).toList();
  }

  /** Returns each pair as its left and its right column. */
  List<List<ResultColumn>> pairs() {
    return pairs;
  }

  /** Hears that the pairs have become the key, so that matched rows need no comparing. */
  void leaveToKey() {
    pairs.clear();
    isWholeRow = true;
  }

  ComparedColumns summary(List<ResultColumn> leftKey, List<ResultColumn> rightKey)
      throws IOException {
    List<Twins> all = new ArrayList<>();
    for (int part = 0; !isWholeRow && part < leftKey.size(); part++) {
      all.add(new Twins(Role.KEY, leftKey.get(part).column(), rightKey.get(part).column()));
    }
    all.addAll(schemas);
    List<ComparedColumns.Reading> readings = new ArrayList<>();
    for (List<ResultColumn> pair : pairs) {
      readings.add(
          new ComparedColumns.Reading(
              commonTypes.operand(pair.get(0).origins().get(0)),
              commonTypes.operand(pair.get(1).origins().get(0)),
              common(pair).form(),
              marginOf(pair) != null));
    }
    return new ComparedColumns(
        all, ignored, readings, settings.get(Setting.MAX_DIFFERENCES, DifferenceLimit.class));
  }

  /** Returns what does not tell two compared strings apart. */
  Set<ValueRule.Leniency> leniency() {
    Set<ValueRule.Leniency> given = EnumSet.noneOf(ValueRule.Leniency.class);
    if (settings.has(Setting.TRIM_VALUES)) {
      given.add(ValueRule.Leniency.TRIM);
    }
    if (settings.has(Setting.IGNORE_VALUE_CASE)) {
      given.add(ValueRule.Leniency.IGNORE_CASE);
    }
    return given;
  }

  /** Returns how the values of a pair are equal. */
  ValueRule rule(List<ResultColumn> pair, ResultColumn.Origin origin) throws IOException {
    Operand operand = commonTypes.operand(origin);
    // The spellings of null serve text and what it is compared with. The empty one serves stored
    // strings too, since nothing else lets a null agree with an empty string.
    boolean hasText =
        originsOf(pair).stream()
            .anyMatch(each -> commonTypes.operand(each).origin() != Operand.Origin.STATED);
    List<String> nullTokens =
        operand.nullTokens().stream()
            .filter(token -> hasText || (token.isEmpty() && operand.isUntyped()))
            .toList();
    return new ValueRule(operand.withNullTokens(nullTokens), common(pair), leniency());
  }

  // Finding a common type may open the tables for their first values, so it is done once.
  private CommonType common(List<ResultColumn> pair) throws IOException {
    CommonType common = commons.get(pair);
    if (common == null) {
      common = commonTypes.ofComparison(originsOf(pair));
      commons.put(pair, common);
    }
    return common;
  }

  private @Nullable Distance marginOf(List<ResultColumn> pair) {
    return margins.entrySet().stream()
        .filter(each -> pair.stream().anyMatch(column -> isNamed(column, each.getKey())))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(null);
  }

  private static List<ResultColumn.Origin> originsOf(List<ResultColumn> pair) {
    return pair.stream().flatMap(column -> column.origins().stream()).toList();
  }

  /**
   * Returns the comparison of a step whose right side is this input, and whose left has this key.
   */
  ComparisonPlan toComparison(List<ResultColumn> key, int rightInput, Expressions expressions)
      throws IOException {
    List<ComparisonPlan.Pair> tests = new ArrayList<>();
    for (List<ResultColumn> pair : pairs) {
      Distance margin = marginOf(pair);
      CommonType ordinals = margin == null ? null : ordinals(pair, margin);
      List<Operand> operands = originsOf(pair).stream().map(commonTypes::operand).toList();
      tests.add(
          new ComparisonPlan.Pair(
              pair.get(0).name(),
              side(pair.get(0), pair, ordinals, expressions),
              side(pair.get(1), pair, ordinals, expressions),
              operands.size() == 2 && operands.get(0).readsLike(operands.get(1)),
              margin));
    }
    List<ComparisonPlan.Side> shown = new ArrayList<>();
    for (ResultColumn column : key) {
      shown.add(side(column, List.of(column), null, expressions));
    }
    int step = expressions.projection().lastStep();
    return new ComparisonPlan(
        tests,
        shown,
        IntStream.range(0, rightInput)
            .mapToObj(input -> expressions.presence(input, step))
            .toList(),
        expressions.presence(rightInput, step),
        settings.has(Setting.CHANGED_ONLY));
  }

  private CommonType ordinals(List<ResultColumn> pair, Distance margin) throws IOException {
    CommonType common = commonTypes.ofMargin(originsOf(pair));
    boolean isTime = common != null && common.domain().countsSeconds();
    String fault =
        common == null
            ? "holds neither numbers nor times"
            : margin.unit() == Distance.Unit.SECONDS && !isTime
                ? "holds numbers, whose unit is not known. Give a number in that unit"
                : margin.unit() == Distance.Unit.PERCENT && common.domain() == Domain.TIME
                    ? "holds times, which have no size. Give a span such as 5m"
                    : null;
    if (common == null || fault != null) {
      throw Arguments.invalid(
          "%s cannot apply to %q, which %s.", Setting.WITHIN, pair.get(0).name(), fault);
    }
    commonTypes.requireUnit(Setting.WITHIN, margin, originsOf(pair), common);
    return common;
  }

  private ComparisonPlan.Side side(
      ResultColumn column,
      List<ResultColumn> pair,
      @Nullable CommonType ordinals,
      Expressions expressions)
      throws IOException {
    int step = expressions.projection().lastStep();
    List<ComparisonPlan.Source> sources = new ArrayList<>();
    for (ResultColumn.Origin origin : column.origins()) {
      sources.add(
          new ComparisonPlan.Source(
              expressions.projection().carry(new Carried.Value(origin), step),
              expressions.presence(origin.input(), step),
              rule(pair, origin),
              ordinals == null ? null : new ValueRule(commonTypes.operand(origin), ordinals)));
    }
    return new ComparisonPlan.Side(sources);
  }

  /**
   * Returns one side's compared values as bytes that only rows which agree in all of them share.
   */
  Expression fingerprint(int side) throws IOException {
    List<Carried> columns = new ArrayList<>();
    List<ValueRule> rules = new ArrayList<>();
    for (List<ResultColumn> pair : pairs) {
      columns.add(new Carried.Value(pair.get(side).own()));
      rules.add(rule(pair, pair.get(side).own()));
    }
    return new Fingerprint(columns, rules);
  }
}
