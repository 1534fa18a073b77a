package dev.tagjoin.internal.column;

import com.google.common.collect.Streams;
import dev.tagjoin.internal.connector.TableTarget;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.step.Capability;
import dev.tagjoin.internal.step.WriteMode;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** The rules for changes whose result becomes the next state of their own table. */
final class InPlace {
  /** Changes of so few bytes cost nothing to read once more, to find the parts that they touch. */
  private static final long FEW_BYTES = 16 << 20;

  private InPlace() {}

  static boolean holds(LogicalPlan plan, InputTable table, TableTarget target) throws IOException {
    return plan.write().mode() != WriteMode.CREATE && !table.isMissing() && target.isTableOf(table);
  }

  /**
   * Returns the table as it must be read for this target. If the target deletes single rows, only
   * the changed rows are written, so most columns of the old ones need not be read.
   */
  static InputTable prepare(
      LogicalPlan plan, InputTable table, InputTable changes, TableTarget target)
      throws IOException {
    if (!holds(plan, table, target)) {
      return table;
    }
    requireAllRows(plan, table);
    if (!target.capabilities().contains(Capability.DELETE_ROWS) || !target.deleteRowsOf(table)) {
      return target.replaceRowsOf(table);
    }
    Node.Keyed step = plan.steps().get(0);
    boolean needsOldRows =
        step.operation() == Operation.HISTORY
            || step.options().has(Setting.KEEP_ON_NULL)
            || step.options().has(Setting.PAIR)
            || (changes.feed() != null && changes.feed().gaps() >= 0)
            || target.options().mergesSchema();
    return table.withRowIds(
        needsOldRows
            ? IntStream.range(0, table.shown()).boxed().toList()
            : decidingColumns(plan, table, changes));
  }

  /**
   * Returns whether the parts without a change may stay, since no output or check needs their rows.
   */
  static boolean mayKeepParts(
      LogicalPlan plan, InputTable table, InputTable changes, TableTarget target)
      throws IOException {
    return holds(plan, table, target)
        && table.listing().parts().size() > 1
        && changes.listing().size() <= Math.max(FEW_BYTES, table.listing().size())
        && !table.hasGrown()
        && !plan.settings().has(Setting.UNMATCHED)
        && plan.root().all(Node.AtMost.class).isEmpty()
        && target.canKeepPartsOf(table);
  }

  // A change replaces its whole row, so only the key and the order count of the old one. A column
  // that the changes lack is looked at too, to tell whether it may be left out.
  private static List<Integer> decidingColumns(
      LogicalPlan plan, InputTable table, InputTable changes) {
    return Streams.concat(
            table.options().keys().stream().map(table::find),
            IntStream.range(0, table.shown())
                .filter(
                    column ->
                        changes.typing() == Typing.GUESSED
                            && !Columns.has(changes.columns(), table.columns().get(column)))
                .boxed(),
            plan.steps().get(0).options().list(Setting.ORDER_BY, String.class).stream()
                .filter(name -> !changes.isEmpty())
                .flatMap(
                    name ->
                        ColumnNames.named(
                            table.columns(), changes.columns().get(changes.find(name)))
                            .stream()))
        .toList();
  }

  private static void requireAllRows(LogicalPlan plan, InputTable table) {
    StoredForm.refuseOption(
        !table.scanner().filters().isEmpty(), Setting.WHERE + " would drop rows of the table");

    StoredForm.refuseOption(
        !plan.projection().list(Setting.SELECT, String.class).isEmpty(),
        Setting.SELECT + " would drop columns of the table");
    StoredForm.refuseOption(
        !plan.projection().map(Setting.RENAME, String.class).isEmpty(),
        Setting.RENAME + " would change the columns of the table");
  }
}
