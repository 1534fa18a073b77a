package dev.tagjoin.internal.connector.feed;

import com.google.common.base.Joiner;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.scan.FeedMarks;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.TableContents;
import dev.tagjoin.internal.connector.scan.TableInspector;
import dev.tagjoin.internal.connector.scan.TablePart;
import dev.tagjoin.internal.connector.scan.TableQuery;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Opens a table of Debezium's events as the changes that they tell of. */
final class DebeziumFeed {
  private final TableQuery query;
  private final Feeds.Goal goal;
  private final RunContext run;
  private final TableContents stored;
  private final List<Filter> sourceFilters;
  private final FeedCensus census;
  private final List<String> notes = new ArrayList<>();

  DebeziumFeed(TableQuery query, TableContents stored, Feeds.Goal goal, RunContext run)
      throws IOException {
    this.query = query;
    this.goal = goal;
    this.run = run;
    this.stored = stored;
    sourceFilters =
        query.valueFilters().stream().filter(test -> Events.isOfSource(test.column())).toList();
    // A value that needs a wider type starts the run again only if its row may not be skipped.
    boolean mayGuess = !(goal.mayGrow() && goal.skipsBadRows());
    census = FeedCensus.of(stored.listing(), sourceFilters, query.options().keys(), mayGuess, run);
  }

  InputTable open() throws IOException {
    if (census.tables.isEmpty() && census.firstBad != null && !goal.skipsBadRows()) {
      throw census.firstBad;
    }
    requireOneTable();
    EventLayout layout = layOut();
    InputTable feed = open(layout);
    requireDeletesTestable(feed, layout);
    return census.mayMoveValues && layout.position() != LogPosition.NONE
        ? open(layout.withMoved(MovedValues.find(layout, feed, goal)))
        : feed;
  }

  private InputTable open(EventLayout layout) throws IOException {
    TableSchema schema = layout.schema();
    List<TablePart> parts =
        stored.listing().parts().stream()
            .map(part -> new TablePart(new EventPart(part.stored(), layout, schema)))
            .toList();
    boolean hasPosition = layout.position() != LogPosition.NONE;
    FeedMarks marks =
        new FeedMarks(
            new Filter(
                EventLayout.Mark.DELETE.column(),
                Filter.Operator.IS_NOT_NULL,
                List.of(),
                false,
                Setting.FEED),
            Set.of(),
            hasPosition ? layout.indexOf(EventLayout.Mark.POSITION) : -1,
            census.sourceFields.contains(Feeds.TIME_FIELD) || census.tables.isEmpty()
                ? layout.indexOf(EventLayout.Mark.TIME)
                : -1,
            layout.indexOf(EventLayout.Mark.GAPS),
            true);
    TableContents contents =
        new TableContents(
            stored.format(),
            Typing.DECLARED,
            schema,
            layout.columns().size(),
            stored.listing().with(parts),
            Map.of(),
            Map.of(),
            notes,
            stored.snapshot());
    return new TableInspector(withDecodedTypes(schema), contents).inspect(run).asFeed(marks);
  }

  private static void requireDeletesTestable(InputTable feed, EventLayout layout) {
    for (Map.Entry<Integer, Filter> test : feed.scanner().filters()) {
      Arguments.require(
          feed.scanner()
              .storedBy(test)
              .allMatch(
                  column ->
                      layout.keys().contains(column)
                          || Events.isOfSource(feed.columns().get(column))),
          "%s cannot test %q in Debezium's events, since a delete need have no value there and"
              + " would be lost. It may test the key, and the source as in source.table.",
          Setting.WHERE,
          test.getValue().other() == null ? test.getValue().column() : test.getValue().toString());
    }
  }

  private void requireOneTable() {
    if (census.tables.size() < 2) {
      return;
    }
    List<List<String>> tables = List.copyOf(census.tables);
    int part = Events.TABLE_FIELDS.size() - 1;
    while (tables.get(0).get(part).equals(tables.get(1).get(part))) {
      part--;
    }
    throw Arguments.invalid(
        "The feed has the events of several tables, such as %s. Choose one with %s.",
        Display.list(
            tables.stream()
                .map(names -> Joiner.on('.').join(Iterables.filter(names, own -> !own.isEmpty())))
                .map(name -> name.isEmpty() ? "one without a name" : name)
                .toList()),
        Setting.WHERE.to(
            Events.SOURCE_PREFIX + Events.TABLE_FIELDS.get(part) + "=" + tables.get(0).get(part)));
  }

  private EventLayout layOut() throws IOException {
    List<FeedColumn> columns = columns();
    List<String> names = Lists.transform(columns, FeedColumn::name);
    List<Integer> keys =
        query.options().keys().stream().map(key -> Columns.find(names, key, "the events")).toList();
    boolean isOrderedByRow =
        goal.orderedBy().stream()
            .anyMatch(
                name ->
                    !name.startsWith(Events.SOURCE_PREFIX)
                        && !isBesideRow(name)
                        && Collections.disjoint(keys, ColumnNames.named(names, name)));
    List<Operand> operands = new ArrayList<>();
    for (FeedColumn column : columns) {
      boolean isNamed = query.declaredType(column.name()) != null;
      operands.add(
          query.operand(
              column.name(), column.type(), isNamed ? Operand.Origin.STATED : Operand.Origin.JSON));
    }
    return new EventLayout(
        columns,
        operands,
        keys,
        isOrderedByRow,
        sources(names),
        sourceFilters,
        LogPosition.among(census.sourceFields),
        census.isSample ? census : null,
        census.marksDeletes || census.tables.isEmpty(),
        Map.of());
  }

  /** Returns the row's columns, and those of a flattened event's own fields that the table has. */
  private List<FeedColumn> columns() throws IOException {
    boolean keepsTypes =
        goal.addsColumns() && goal.sink().typing(stored.format()) == Typing.DECLARED;
    FeedTypes types = new FeedTypes(query, goal, keepsTypes, census.isSample);
    List<FeedColumn> columns = new ArrayList<>();
    List<String> guessed = new ArrayList<>();
    for (Map.Entry<String, FeedCensus.Seen> column : census.columns.entrySet()) {
      String name = column.getKey();
      boolean isNew = goal.twinOf(name) == null;
      if (!(isNew && isBesideRow(name))) {
        columns.add(types.of(name, column.getValue()));
        FeedCensus.Seen seen = column.getValue();
        if (isNew
            && seen.declared.isEmpty()
            && seen.stored.isEmpty()
            && query.declaredType(name) == null
            && (seen.kinds.contains(ValueKind.WHOLE) || seen.kinds.contains(ValueKind.BASE64))
            && !query.options().keys().contains(name)) {
          guessed.add(name);
        }
      }
    }
    if (goal.addsColumns() && !guessed.isEmpty()) {
      notes.add(
          Message.of(
              "The events have no schema, so dates and times in new columns stay numbers, and decimals"
                  + " Base64. If %s has any, name their types with %s.",
              (guessed.size() == 1 ? "" : "one of ") + Display.list(guessed), Setting.TYPES));
    }
    // A feed without a change is known to have the key, and no other column.
    if (census.tables.isEmpty()) {
      query.options().keys().forEach(key -> columns.add(new FeedColumn(key, Type.NULL)));
    }
    return columns;
  }

  /** Returns whether a column is one that flattening has added to the row. */
  private boolean isBesideRow(String name) {
    return census.isFlat && name.startsWith(Events.FLAT_PREFIX);
  }

  /** Returns the source's fields that the run names. */
  private List<String> sources(List<String> taken) {
    return Streams.concat(
            sourceFilters.stream().map(Filter::column),
            query.shared().mentioned().stream(),
            Stream.of(Events.SOURCE_PREFIX + Feeds.TIME_FIELD))
        .filter(name -> Events.isOfSource(name) && !taken.contains(name))
        .filter(
            name ->
                census.tables.isEmpty() || census.sourceFields.contains(Events.sourceName(name)))
        .distinct()
        .toList();
  }

  /** Returns the query with the types that the user's have become, so that none is cast again. */
  private TableQuery withDecodedTypes(TableSchema schema) {
    return query.withTypes(
        (name, type) ->
            ColumnNames.named(schema.names(), name).stream()
                .filter(column -> !schema.type(column).equals(Type.TEXT))
                .map(schema::type)
                .findFirst()
                .orElse(type));
  }
}
