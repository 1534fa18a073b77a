package dev.tagjoin.internal.column;

import com.google.common.collect.Streams;
import dev.tagjoin.internal.connector.Columns;
import dev.tagjoin.internal.connector.InputTable;
import dev.tagjoin.internal.connector.LakeTarget;
import dev.tagjoin.internal.connector.RowIds;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An {@code apply} that commits to its own Iceberg table. Where the table allows it, that writes
 * only the changed rows and their deletes.
 */
final class InPlaceLake {
  private InPlaceLake() {}

  /** The table as the join must read it: with {@link RowIds} if rows are deleted by those. */
  static InputTable prepare(
      LogicalPlan plan, InputTable table, InputTable changes, @Nullable LakeTarget output)
      throws IOException {
    if (output == null || plan.write().mode() == WriteMode.CREATE || !output.isTableOf(table)) {
      return table;
    }
    InPlace.requireAllRows(plan, table);
    if (!output.canDeleteRowsOf(table)) {
      output.takeNextState();
      return table;
    }
    output.takeChangesOf(table);
    boolean needsOldRows = plan.steps().get(0).options().has(Setting.KEEP_ON_NULL);
    return table.withRowIds(
        needsOldRows
            ? IntStream.range(0, table.shown()).boxed().toList()
            : decidingColumns(plan, table, changes));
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
                        changes.format() == FileFormat.JSONL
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
}
