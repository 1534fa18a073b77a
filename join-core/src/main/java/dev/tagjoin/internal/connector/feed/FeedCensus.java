package dev.tagjoin.internal.connector.feed;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Columns;
import dev.tagjoin.internal.connector.scan.Documents;
import dev.tagjoin.internal.connector.scan.Filter;
import dev.tagjoin.internal.connector.scan.TableListing;
import dev.tagjoin.internal.connector.scan.TableSplit;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.Census;
import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.memory.MemoryAccount;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.type.Type;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** What some of Debezium's events show of their table, their columns and their source. */
final class FeedCensus implements Serializable {
  private static final long serialVersionUID = 1;
  private static final long COUNTED_AT_ONCE = 16 << 20;

  /** A census of fewer stored bytes costs less than the risk of starting again. */
  private static final long CHEAP_CENSUS = 1 << 20;

  private static final int WINDOWS = 16;
  private static final int EVENTS_OF_A_WINDOW = 100;

  /** So many strings of a column in each chunk tell whether it holds Base64. */
  private static final int STRINGS_EXAMINED = 1000;

  private static final int MAX_TABLES = 10;

  final Map<String, Seen> columns = new LinkedHashMap<>();
  final Set<Map<String, Type>> schemas = new HashSet<>();
  final Set<String> sourceFields = new HashSet<>();
  final Set<List<String>> tables = new LinkedHashSet<>();
  boolean isFlat;
  boolean marksDeletes;
  boolean mayMoveValues;
  boolean isSample;
  @Nullable BadRow firstBad;

  /** What the events show of one column. */
  static final class Seen implements Serializable {
    private static final long serialVersionUID = 1;

    /** Has the types that schemas declare for it. */
    final Set<Type> declared = new LinkedHashSet<>();

    /** Has the types in which files store it, where no schema says more. */
    final Set<Type> stored = new LinkedHashSet<>();

    /** Has the kinds of its values, where no schema declares its type. */
    final Set<ValueKind> kinds = EnumSet.noneOf(ValueKind.class);

    private int values;
  }

  /**
   * Counts all events, or a sample of a large feed if the run may guess.
   *
   * @param keys the names of the key's columns, which alone count of a deleted row
   */
  static FeedCensus of(
      TableListing feed, List<Filter> filters, List<String> keys, boolean mayGuess, RunContext run)
      throws IOException {
    if (mayGuess && feed.size() > CHEAP_CENSUS && run.guesses().allows(Guess.COLUMNS)) {
      List<Chunk> all = feed.windows(WINDOWS);
      List<Chunk> windows =
          IntStream.rangeClosed(0, WINDOWS)
              .map(window -> (all.size() - 1) * window / WINDOWS)
              .distinct()
              .mapToObj(all::get)
              .toList();
      Counter counter = new Counter(filters, keys, EVENTS_OF_A_WINDOW);
      FeedCensus sample = sum(Parallel.map(windows, chunk -> counter.count(chunk, run.conf())));
      sample.isSample =
          !sample.tables.isEmpty() && !sample.mayMoveValues && run.relyOn(Guess.COLUMNS);
      if (sample.isSample) {
        return sample;
      }
    }
    return sum(
        run.take(
            new Counter(filters, keys, Long.MAX_VALUE),
            feed.chunks(COUNTED_AT_ONCE),
            feed.paths(),
            FeedCensus.class));
  }

  private static FeedCensus sum(List<FeedCensus> parts) {
    FeedCensus all = new FeedCensus();
    for (FeedCensus part : parts) {
      part.columns.forEach(
          (name, seen) -> {
            all.column(name).declared.addAll(seen.declared);
            all.column(name).stored.addAll(seen.stored);
            all.column(name).kinds.addAll(seen.kinds);
          });
      all.schemas.addAll(part.schemas);
      all.sourceFields.addAll(part.sourceFields);
      all.tables.addAll(part.tables);
      all.isFlat |= part.isFlat;
      all.marksDeletes |= part.marksDeletes;
      all.mayMoveValues |= part.mayMoveValues;
      all.firstBad = all.firstBad == null ? part.firstBad : all.firstBad;
    }
    return all;
  }

  private Seen column(String name) {
    Seen seen = columns.computeIfAbsent(name, any -> new Seen());
    Arguments.require(
        columns.size() <= Columns.MAX_COLUMNS,
        "The events have more than %d different fields, such as %q. Each would be a column.",
        Columns.MAX_COLUMNS,
        name);
    return seen;
  }

  private record Counter(List<Filter> filters, List<String> keys, long mostEvents)
      implements Census<FeedCensus> {
    @Override
    public FeedCensus count(Chunk chunk, Configuration conf) throws IOException {
      TableSplit split = (TableSplit) chunk;
      long memory = MemoryAccount.ofClient().reserveForReader();
      try (Events events =
          new Events(split.part().stored(), split.range(), filters, memory, conf)) {
        return new Tally(events, keys).count(mostEvents);
      }
    }
  }

  /** Counts the events of one chunk. */
  private static final class Tally {
    private final FeedCensus census = new FeedCensus();
    private final Events events;
    private final List<String> keys;
    private final SourceTable table;
    private final LayoutWatch sourceLayouts = new LayoutWatch();
    private final LastRow oldRows = new LastRow();
    private final LastRow newRows = new LastRow();
    private final Map<String, Events.RowFields> fields = new HashMap<>();
    private final Placeholder placeholder = new Placeholder();
    private final Slice view = new Slice();
    private Map<String, Type> schema = Map.of();

    private record Field(String name, Seen column, Documents.Value value) {}

    /** The fields of the last old row or the last new one, which the next mostly has too. */
    private static final class LastRow {
      final LayoutWatch layouts = new LayoutWatch();
      List<Field> fields = List.of();
    }

    Tally(Events events, List<String> keys) {
      this.events = events;
      this.keys = keys.stream().map(ColumnNames::fold).toList();
      table = new SourceTable(events);
    }

    // Bad rows add no column. The job meets them again, and reports or skips them.
    FeedCensus count(long mostEvents) throws IOException {
      boolean isInBlock = false;
      // Events that a filter rules out count a little towards the limit. Otherwise a sample
      // could read all of a feed that has mostly other tables' events.
      for (long seen = 0;
          seen + events.passed(Events.Pass.RULED_OUT) / EVENTS_OF_A_WINDOW < mostEvents; ) {
        try {
          if (isInBlock && events.next()) {
            seen++;
            countEvent();
          } else if (events.documents().nextBlock()) {
            isInBlock = true;
          } else {
            break;
          }
        } catch (BadRow bad) {
          if (bad.content() == null) {
            throw bad;
          }
          seen++;
          census.firstBad = census.firstBad == null ? bad.withoutCause() : census.firstBad;
        }
      }
      return census;
    }

    private void countEvent() throws BadRow {
      countSource();
      census.isFlat |= events.isFlat();
      census.marksDeletes |= events.marksDeletes();
      countSchema();
      boolean isOld = events.kind() == Events.Kind.DELETE;
      for (Field field : fieldsOfRow(isOld)) {
        Documents.Value value = field.value();
        boolean isLeftOut = value.hasValue() && placeholder.is(value);
        census.mayMoveValues |= isLeftOut && events.mayHaveMoved();
        if (!schema.containsKey(field.name())) {
          countValue(field.column(), value, isLeftOut);
        }
      }
    }

    private void countSource() {
      if (census.tables.size() < MAX_TABLES && !table.isExpected()) {
        List<String> name = table.name();
        census.tables.add(name);
        table.expect(name);
      }
      Documents.Value source = events.source();
      if (source != null && sourceLayouts.changes(source)) {
        census.sourceFields.addAll(events.sourceNames());
      }
    }

    /** Returns all fields of the current event's new row, or only the key's of its old row. */
    private List<Field> fieldsOfRow(boolean isOld) {
      LastRow row = isOld ? oldRows : newRows;
      if (row.layouts.changes(events.row(isOld))) {
        row.fields = new ArrayList<>();
        for (String name : events.row(isOld).names()) {
          if (!isOld || keys.contains(ColumnNames.fold(name))) {
            Events.RowFields places =
                fields.computeIfAbsent(name, any -> events.new RowFields(List.of(name)));
            row.fields.add(new Field(name, census.column(name), places.in(isOld)[0]));
          }
        }
      }
      return row.fields;
    }

    private void countSchema() throws BadRow {
      Map<String, Type> own;
      try {
        own = events.declared();
      } catch (IllegalArgumentException e) {
        throw events.documents().bad(events.documents().row(), String.valueOf(e.getMessage()));
      }
      schema = own;
      if (census.schemas.add(own)) {
        // A file's stored columns set their order, since its schema declares only some.
        if (events.hasRow(false)) {
          events.row(false).names().forEach(census::column);
        }
        own.forEach((name, type) -> census.column(name).declared.add(type));
      }
    }

    private void countValue(Seen column, Documents.Value value, boolean isLeftOut) {
      if (value.isStored() && !value.type().equals(Type.NULL)) {
        column.stored.add(value.type());
      }
      if (value.hasValue() && !isLeftOut) {
        if (column.values++ < STRINGS_EXAMINED) {
          column.kinds.add(ValueKind.of(value, view));
        } else {
          column.kinds.add(ValueKind.roughly(value, view));
        }
      }
    }
  }
}
