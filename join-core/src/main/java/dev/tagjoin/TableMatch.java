package dev.tagjoin;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.plan.Criterion;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.StepBuilder;
import dev.tagjoin.option.JoinType;
import java.util.ArrayList;
import java.util.List;

/**
 * Pairs the rows of two tables one to one, as a bank statement with a ledger; {@link
 * TableJoin#match} starts one. A rule is a key and conditions, or either alone. {@link #orElse}
 * starts the next, which sees only the rows that earlier rules left over. The settings for keys
 * belong to the rule that was started last, and the tables' own keys to the first.
 *
 * <p>Within a rule the closest candidates pair first, by the distances of its {@code near}
 * conditions in their order. Ties go by the order of the input, the left's first.
 *
 * <p>The result is a full join with both sides' keys and {@code _source}, in which every row is
 * once. A pair has the number of its rule in {@code _rule}. Its {@code _tie} is true if one of its
 * rows had another free candidate that was as close.
 */
public final class TableMatch extends MatchSettings<TableMatch>
    implements TableSettings<TableMatch>, ConditionSettings<TableMatch> {
  private final TableSteps steps = new TableSteps();
  private final List<StepBuilder<List<Table>>> rules = new ArrayList<>();

  TableMatch(Table left, Table right) {
    rules.add(steps.add(JoinType.FULL, List.of(left, right)));
    step().settings().flag(Setting.KEEP_KEYS);
    projection.flag(Setting.INDICATOR);
    List<String> leftKey = left.options().keys();
    List<String> rightKey = right.options().keys();
    Arguments.require(
        leftKey.size() == rightKey.size(), "Both tables need the same number of key columns.");
    for (int part = 0; part < leftKey.size(); part++) {
      on(leftKey.get(part), rightKey.get(part));
    }
  }

  /** Adds a column of each side to the rule's key. A row whose key has a null is left over. */
  public TableMatch on(String leftColumn, String rightColumn) {
    Arguments.require(
        !leftColumn.isBlank() && !rightColumn.isBlank(), "A key column needs a name or a number.");
    step().settings().add(Setting.ON, new Criterion.Key(leftColumn, rightColumn));
    return this;
  }

  /** Starts the next rule. */
  public TableMatch orElse() {
    rules.add(new StepBuilder<>(JoinType.FULL, step().own()));
    return this;
  }

  /** Sets what is added to a right column's name that is taken. The default is {@code _right}. */
  public TableMatch suffix(String text) {
    Arguments.require(!text.isEmpty(), "A suffix cannot be empty.");
    rules.get(0).settings().once(Setting.SUFFIX, text);
    return this;
  }

  @Override
  public TableMatch writeTo(TableSink target) {
    steps.writeTo(given.once("writeTo", target));
    return this;
  }

  @Override
  StepBuilder<List<Table>> step() {
    return rules.get(rules.size() - 1);
  }

  @Override
  LogicalPlan plan() {
    for (int index = 0; index < rules.size(); index++) {
      check(rules.get(index), index + 1);
    }
    List<Settings> later = rules.stream().skip(1).map(rule -> rule.settings().build()).toList();
    return steps.plan(this, Operation.MATCH, Settings.NONE.withAll(Setting.ELSE, later));
  }

  private void check(StepBuilder<List<Table>> rule, int number) {
    Settings own = rule.settings().peek();
    Arguments.require(
        own.has(Setting.ON) || !Criterion.allOf(own).isEmpty(),
        "Rule %s has nothing to match on. Give it %s, %s or %s.",
        number,
        Setting.ON,
        Setting.NEAR,
        Setting.IF);
    for (Setting setting : List.of(Setting.TRIM, Setting.IGNORE_CASE, Setting.NORMALIZE)) {
      Arguments.require(
          own.has(Setting.ON) || !own.has(setting),
          "%s applies to a key, and rule %s has none. Match those columns with %s.",
          setting,
          number,
          Setting.ON);
    }
    Arguments.require(
        !own.has(Setting.UNIQUE) && rule.own().stream().noneMatch(Table::isUnique),
        "%s does not apply to a match, which uses each row once whatever its key.",
        Setting.UNIQUE);
    Arguments.require(
        !own.has(Setting.HOT_KEY),
        "%s does not apply to a match, whose rules have different keys.",
        Setting.HOT_KEY);
    // The limit is one on the whole run, whichever rule was the last when it was given.
    Long mostUnmatched = own.get(Setting.MAX_UNMATCHED, Long.class);
    if (number > 1 && mostUnmatched != null) {
      rule.settings().clear(Setting.MAX_UNMATCHED);
      rules.get(0).settings().once(Setting.MAX_UNMATCHED, mostUnmatched);
    }
  }
}
