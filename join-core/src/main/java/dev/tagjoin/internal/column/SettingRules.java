package dev.tagjoin.internal.column;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.Arguments;
import dev.tagjoin.internal.plan.JoinDefinition;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.StepDefinition;
import dev.tagjoin.internal.step.MatchRule;
import java.util.List;

/** Refuses settings of a join of tables that do not go together, before any file is looked at. */
final class SettingRules {
  private static final List<Setting> OF_COMPARISON =
      List.of(Setting.CHANGED_ONLY, Setting.PAIR, Setting.IGNORE, Setting.WITHIN);
  private static final List<Setting> OF_APPLY =
      List.of(Setting.ORDER_BY, Setting.DELETE_WHERE, Setting.KEEP_ON_NULL);
  private static final List<Setting> OF_JOIN =
      List.of(
          Setting.THEN,
          Setting.AS_OF,
          Setting.BETWEEN,
          Setting.OVERLAPS,
          Setting.MERGE,
          Setting.MANY_TO_MANY);
  private static final List<Setting> NOT_OF_APPLY =
      List.of(
          Setting.COMPARE,
          Setting.INDICATOR,
          Setting.KEEP_KEYS,
          Setting.SUFFIX,
          Setting.PRIMARY,
          Setting.HOT_KEY,
          Setting.UNMATCHED,
          Setting.MAX_UNMATCHED);

  private SettingRules() {}

  static void check(JoinDefinition<?> definition) {
    Operation operation = definition.operation();
    definition.steps().forEach(StepDefinition::search);
    if (operation != Operation.JOIN) {
      refuse(definition, OF_JOIN, " does not serve " + Display.name(operation) + ".");
    }
    if (operation == Operation.APPLY) {
      refuse(definition, NOT_OF_APPLY, " does not serve apply.");
      Arguments.require(
          !definition.writeMode().keepsRows(),
          "apply gives the table's next state, so it takes no "
              + definition.writeMode().mention()
              + ". Use "
              + Setting.OVERWRITE
              + ".");
    } else {
      refuse(definition, OF_APPLY, " serves apply alone.");
    }
    if (!definition.has(Setting.COMPARE)) {
      refuse(definition, OF_COMPARISON, " needs " + Setting.COMPARE + ".");
    }
    if (definition.steps().stream()
        .noneMatch(step -> step.yields() == MatchRule.Yield.COMBINATIONS)) {
      String remedy =
          " nothing in a semi or anti join, whose rows are all left rows. Use "
              + Setting.TYPE.to("left")
              + ".";
      refuse(definition, List.of(Setting.INDICATOR), " says" + remedy);
      refuse(definition, List.of(Setting.MERGE), " does" + remedy);
    }
  }

  private static void refuse(JoinDefinition<?> definition, List<Setting> settings, String reason) {
    for (Setting setting : settings) {
      Arguments.require(
          !definition.has(setting)
              && definition.steps().stream().noneMatch(step -> step.has(setting)),
          setting + reason);
    }
  }
}
