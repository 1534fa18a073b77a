package dev.tagjoin.internal.column;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.FoundTable;
import dev.tagjoin.internal.connector.scan.AddedColumn;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.TableQuery;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.rule.TableSizes;
import dev.tagjoin.internal.type.Encodings;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The tables that a plan scans. It lists them at once, and opens them when the rules have run. */
public final class PlanTables implements TableSizes {
  private final Map<String, FoundTable> found = new LinkedHashMap<>();
  private final RunContext run;

  /** Lists the tables of a plan whose filters and names are pushed down. */
  public PlanTables(LogicalPlan plan, RunContext run) throws IOException {
    this.run = run;
    Map<String, Type> types = plan.settings().map(Setting.TYPES, Type.class);
    ZoneId zone = plan.settings().get(Setting.TIME_ZONE, ZoneId.class);
    for (Node.Scan scan : plan.scans()) {
      if (scan.table() != null) {
        boolean getsChanges = rewrites(plan) && found.isEmpty();
        // A shared type such as epoch-ms says how the changes are encoded, so it does not apply to
        // their table.
        Map<String, Type> own =
            getsChanges
                ? new LinkedHashMap<>(Maps.filterValues(types, type -> !Encodings.isEncoded(type)))
                : types;
        TableQuery.Shared shared =
            new TableQuery.Shared(
                scan.filters(), own, scan.mentioned(), zone, addedTo(plan, scan, getsChanges));
        TableQuery query = new TableQuery(scan.name(), scan.table(), scan.required(), shared);
        found.put(
            scan.name(),
            getsChanges && ChangeTables.isMissing(plan, scan.table().name(), run)
                ? FoundTable.missing(query, run)
                : new FoundTable(query, run));
      }
    }
  }

  /**
   * Returns the run's added columns that a table gets if it has their columns. A constant serves
   * the first input. A table that gets changes keeps its columns, so all serve the changes there.
   */
  private List<AddedColumn> addedTo(LogicalPlan plan, Node.Scan scan, boolean getsChanges) {
    if (getsChanges) {
      Arguments.require(
          requireNonNull(scan.table()).added().isEmpty(),
          "%s cannot add a column to the table that gets the changes. Add it to the changes with %s;"
              + " %s then gives it to the table.",
          Setting.ADD.on("left", ""),
          Setting.ADD.on("right", ""),
          Setting.MERGE_SCHEMA);
      return List.of();
    }
    return plan.settings().list(Setting.ADD, AddedColumn.class).stream()
        .filter(added -> !added.columns().isEmpty() || found.isEmpty() || rewrites(plan))
        .toList();
  }

  private static boolean rewrites(LogicalPlan plan) {
    return plan.steps().stream().anyMatch(step -> step.operation().is(Operation.Use.REWRITES));
  }

  private FoundTable of(Node.Scan scan) {
    return requireNonNull(found.get(scan.name()));
  }

  @Override
  public long bytes(Node.Scan scan) {
    try {
      return of(scan).size();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public boolean isPartitionedBy(Node.Scan scan, String column) {
    return of(scan).partitionColumn(column) != null;
  }

  /** Opens the tables in the order of their scans, each without what its key limits rule out. */
  public List<InputTable> open(LogicalPlan plan) throws IOException {
    if (rewrites(plan)) {
      List<InputTable> both =
          ChangeTables.open(plan, of(plan.scans().get(0)), of(plan.scans().get(1)), run);
      requireUsed(both.get(1).shared(), both);
      return both;
    }
    Map<String, InputTable> limited = new HashMap<>();
    for (Node.Scan scan : plan.scans()) {
      if (!scan.keyLimits().isEmpty()) {
        limited.put(scan.name(), new KeySkipping(plan, scan, List.copyOf(found.values())).open());
      }
    }
    List<InputTable> tables = new ArrayList<>();
    for (Map.Entry<String, FoundTable> table : found.entrySet()) {
      tables.add(
          limited.containsKey(table.getKey())
              ? limited.get(table.getKey())
              : table.getValue().open());
    }
    if (!tables.isEmpty()) {
      requireUsed(tables.get(0).shared(), tables);
    }
    return tables;
  }

  private static void requireUsed(TableQuery.Shared shared, List<InputTable> tables) {
    for (Filter filter : shared.filters()) {
      Arguments.require(
          tables.stream()
              .anyMatch(
                  table ->
                      (table.isEmpty() && !table.isMissing())
                          || table.scanner().filters().stream()
                              .anyMatch(own -> own.getValue().equals(filter))),
          filter.other() == null
              ? Message.of(
                  "No input has the column %q that %s tests.", filter.column(), Setting.WHERE)
              : Message.of(
                  "No input has both columns of %s. To compare two columns of different inputs, use %s.",
                  Setting.WHERE.to(filter), Setting.IF));
    }
    for (AddedColumn added :
        tables.stream().flatMap(table -> table.shared().added().stream()).toList()) {
      Arguments.require(
          tables.stream()
              .anyMatch(
                  table ->
                      (table.isEmpty() && !table.isMissing())
                          || table.scanner().added().contains(added)),
          "No input has %s that %s needs.\n%s",
          added.columns().size() == 1 ? "the column" : "all columns",
          Setting.ADD.to(added),
          tables.stream()
              .filter(table -> table.shared().added().contains(added))
              .map(
                  table ->
                      "The columns of " + table.name() + " are: " + Display.list(table.columns()))
              .collect(Collectors.joining("\n")));
    }
    for (String column : shared.types().keySet()) {
      Arguments.require(
          tables.stream()
              .anyMatch(
                  table ->
                      (table.isEmpty() && !table.isMissing())
                          || Columns.has(table.columns(), column)),
          "No input has the column %q that %s names.",
          column,
          Setting.TYPES);
    }
  }
}
