package dev.tagjoin.internal.connector.feed;

import com.google.common.collect.ImmutableMap;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.scan.ColumnSurvey;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.TableContents;
import dev.tagjoin.internal.connector.scan.TableInspector;
import dev.tagjoin.internal.connector.scan.TableOptions;
import dev.tagjoin.internal.connector.scan.TableQuery;
import dev.tagjoin.internal.connector.scan.Typing;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.CellText;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.option.Feed;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Opens the changes of a table, which may be a feed in a form of its own. */
public final class Feeds {
  /** The field of Debezium's source that has a change's time, in milliseconds since 1970. */
  static final String TIME_FIELD = "ts_ms";

  /** The column of Debezium's feed that has that number. */
  public static final String MILLIS = Events.SOURCE_PREFIX + TIME_FIELD;

  /** Looks at the result's table. */
  public interface Sink {
    /** Returns what it keeps of types, given the format of the changes. */
    Typing typing(@Nullable FileFormat format) throws IOException;
  }

  /**
   * What the changes are read for.
   *
   * @param columns the names of the table's columns that changes may have
   * @param start the table's column of a version's start, or null unless it is a history
   * @param partners for some of the changes' columns, the table's column that has another name
   * @param orderedBy the changes' columns that the user orders them by
   * @param mayGrow whether the table's types may widen
   * @param addsColumns whether columns that the table lacks are added to it
   * @param toleratesLacking whether a column that a change lacks keeps its old value
   * @param sink tells what the result keeps of the types of its columns
   */
  public record Goal(
      InputTable table,
      List<String> columns,
      @Nullable Integer start,
      Map<String, String> partners,
      List<String> orderedBy,
      boolean mayGrow,
      boolean addsColumns,
      boolean toleratesLacking,
      Sink sink,
      boolean skipsBadRows) {
    /** Returns the table's column for one of the changes, or null if it has none yet. */
    @Nullable Integer twinOf(String name) {
      String own = partners.getOrDefault(ColumnNames.fold(name), name);
      return Columns.has(table.columns(), own) ? table.find(own) : null;
    }
  }

  private Feeds() {}

  /** Returns the query for a feed's files as they are stored, before they have its columns. */
  public static TableQuery ofFiles(TableQuery query) {
    Feed feed = query.options().feed();
    if (feed == null) {
      return query;
    }
    TableOptions options = query.options().with(Setting.UNION_BY_NAME, true);
    if (feed == Feed.DMS && options.text().header()) {
      return new TableQuery(query.name(), options, query.required(), query.shared());
    }
    return new TableQuery(
        query.name(),
        options.with(Setting.ON, null).with(Setting.TYPES, null).with(Setting.WHERE, null),
        List.of(),
        TableQuery.Shared.NONE);
  }

  /** Opens changes, given what their connector has found for the query {@link #ofFiles}. */
  public static InputTable open(TableQuery query, TableContents stored, Goal goal, RunContext run)
      throws IOException {
    Feed feed = query.options().feed();
    TableContents ordered = InputOrder.byName(stored);
    if (feed == null) {
      refuseEnvelopes(query, stored);
      return new TableInspector(query, ordered).inspect(run);
    }
    return feed == Feed.DMS
        ? DmsFeed.open(query, ordered, goal, run)
        : new DebeziumFeed(query, ordered, goal, run).open();
  }

  /** Returns the advice for changes that are Debezium's, but were not said to be. */
  public static String adviceOnDebezium() {
    return "Read them with " + Setting.FEED.to("debezium") + ".";
  }

  private static void refuseEnvelopes(TableQuery query, TableContents stored) {
    List<String> names = stored.schema().names();
    boolean looksLikeEnvelopes =
        names.containsAll(List.of("op", "source"))
            || names.containsAll(List.of("op", "after"))
            || names.containsAll(List.of("op", "before"))
            || names.containsAll(List.of("schema", "payload"));
    boolean lacksKey =
        query.options().keys().stream()
            .anyMatch(key -> !key.contains(".") && !Columns.has(names, key));
    Arguments.require(
        !looksLikeEnvelopes || !lacksKey,
        "The changes are Debezium's envelopes, which have the key inside a field. %s",
        adviceOnDebezium());
  }

  /** Refuses plain changes in which one of some columns marks deletes as a flattened feed does. */
  public static void refuseFlatDeletes(InputTable changes, IntPredicate isSuspect)
      throws IOException {
    for (Map.Entry<String, String> mark :
        ImmutableMap.of("__op", "d", "__deleted", "true").entrySet()) {
      int column = changes.columns().indexOf(mark.getKey());
      String value = mark.getValue();
      if (column >= 0 && isSuspect.test(column)) {
        Type type = changes.schema().type(column);
        Arguments.require(
            !ColumnSurvey.any(
                changes,
                column,
                () -> cell -> cell != null && CellText.of(type, cell).equals(value)),
            "The changes have deletes as Debezium marks them in %q, which would be applied as"
                + " rows. %s",
            mark.getKey(),
            adviceOnDebezium());
      }
    }
  }
}
