package dev.tagjoin.internal.column;

import dev.tagjoin.internal.connector.Columns;
import dev.tagjoin.internal.connector.Filter;
import dev.tagjoin.internal.connector.FoundTable;
import dev.tagjoin.internal.connector.InputTable;
import dev.tagjoin.internal.connector.TableOptions;
import dev.tagjoin.internal.connector.TableQuery;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.plan.Arguments;
import dev.tagjoin.internal.plan.Axis;
import dev.tagjoin.internal.plan.JoinDefinition;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.StepDefinition;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Looks at the tables of a join, with all that the join says about them. */
final class JoinedTables {
  private JoinedTables() {}

  static List<InputTable> read(JoinDefinition<List<TableOptions>> definition, RunContext run)
      throws IOException {
    Settings settings = definition.settings();
    List<String> mentioned = new ArrayList<>(settings.list(Setting.SELECT, String.class));
    mentioned.addAll(settings.list(Setting.ORDER_BY, String.class));
    settings.list(Setting.DELETE_WHERE, Filter.class).forEach(test -> mentioned.add(test.column()));
    for (StepDefinition<?> step : definition.steps()) {
      mentioned.addAll(step.settings().list(Setting.THEN, String.class));
      mentioned.addAll(Axis.of(step).left());
    }
    TableQuery.Shared shared =
        new TableQuery.Shared(
            settings.list(Setting.WHERE, Filter.class),
            settings.map(Setting.TYPES, Type.class),
            mentioned,
            settings.get(Setting.TIME_ZONE, ZoneId.class));
    List<FoundTable> found = new ArrayList<>();
    for (StepDefinition<List<TableOptions>> step : definition.steps()) {
      for (TableOptions table : step.own()) {
        int input = found.size();
        found.add(
            new FoundTable(
                new TableQuery(
                    TableRequest.nameOf(input),
                    whole(table, definition.operation(), input),
                    Axis.of(step).columnsOf(input),
                    shared),
                run));
      }
    }
    List<InputTable> tables = KeySkipping.open(definition, found, run);
    requireUsed(shared, tables);
    // A word that names another input's column is a condition on a pair, which no filter can test.
    for (InputTable filtered : tables) {
      for (Map.Entry<Integer, Filter> test : filtered.scanner().filters()) {
        tables.forEach(table -> test.getValue().requireNoColumnOf(table, Setting.WHERE));
      }
    }
    settings
        .list(Setting.DELETE_WHERE, Filter.class)
        .forEach(test -> test.requireNoColumnOf(tables.get(1), Setting.DELETE_WHERE));
    return tables;
  }

  // A diff must see every column and every row, and a table that is written again must keep them
  // all.
  private static TableOptions whole(TableOptions table, Operation operation, int input) {
    return operation == Operation.JOIN
        ? table
        : operation == Operation.APPLY && input == 1
            ? table.with(Setting.PARTITIONS, true)
            : table.with(Setting.PARTITIONS, true).with(Setting.KEEP_EMPTY_ROWS, true);
  }

  private static void requireUsed(TableQuery.Shared shared, List<InputTable> tables) {
    for (Filter filter : shared.filters()) {
      Arguments.require(
          tables.stream()
              .anyMatch(
                  table ->
                      table.isEmpty()
                          || table.scanner().filters().stream()
                              .anyMatch(own -> own.getValue().equals(filter))),
          "No input has the column "
              + Display.quoted(filter.column())
              + " that "
              + Setting.WHERE
              + " tests.");
    }
    for (String column : shared.types().keySet()) {
      Arguments.require(
          tables.stream()
              .anyMatch(table -> table.isEmpty() || Columns.has(table.columns(), column)),
          "No input has the column "
              + Display.quoted(column)
              + " that "
              + Setting.TYPES
              + " names.");
    }
  }

  /**
   * What the user should know about the tables, of which the first so many are joined with each
   * other.
   */
  static List<String> notes(List<InputTable> tables, int together) {
    List<String> notes =
        new ArrayList<>(tables.stream().flatMap(table -> table.notes().stream()).toList());
    if (together > 2
        && IntStream.range(1, together)
            .anyMatch(next -> areAlike(tables.get(next - 1), tables.get(next)))) {
      notes.add(
          "These are "
              + together
              + " inputs that are joined with each other, and some have the same columns. "
              + TableRequest.ONE_TABLE);
    }
    return notes;
  }

  // Without a header, the same columns mean only the same width.
  private static boolean areAlike(InputTable one, InputTable other) {
    return one.columns().equals(other.columns())
        && (one.options().text().header()
            || Objects.equals(
                one.options().paths().get(0).getParent(),
                other.options().paths().get(0).getParent()));
  }
}
