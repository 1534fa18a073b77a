package dev.tagjoin.internal.connector.feed;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.Datum;
import dev.tagjoin.internal.connector.scan.Documents;
import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.context.WrongGuess;
import dev.tagjoin.internal.type.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Holds each event against the sample that its feed's columns and table were taken from. */
final class GuessCheck {
  private final FeedCensus sample;
  private final Events events;
  private final SourceTable table;
  private final LayoutWatch layouts = new LayoutWatch();
  private final Events.RowFields fields;
  private final int[] guessedColumns;
  private final Events.RowFields guessedFields;
  // Each has the bits of the kinds of value that the sample had in one guessed column.
  private final int[] kinds;
  private final Slice view = new Slice();
  private Map<String, Type> schema;

  GuessCheck(FeedCensus sample, List<FeedColumn> columns, Events events) {
    this.sample = sample;
    this.events = events;
    table = new SourceTable(events);
    table.expect(sample.tables.iterator().next());
    fields = events.new RowFields(List.copyOf(sample.columns.keySet()));
    guessedColumns =
        IntStream.range(0, columns.size())
            .filter(column -> columns.get(column).guessedFrom() != null)
            .toArray();
    List<FeedColumn> guessed = Arrays.stream(guessedColumns).mapToObj(columns::get).toList();
    guessedFields = events.new RowFields(Lists.transform(guessed, FeedColumn::name));
    kinds =
        guessed.stream()
            .mapToInt(
                column ->
                    requireNonNull(column.guessedFrom()).stream().mapToInt(GuessCheck::bitOf).sum())
            .toArray();
    schema = sample.schemas.iterator().next();
  }

  /** Throws a {@link WrongGuess} if a census of all events could give another layout. */
  @SuppressWarnings("ReferenceEquality") // The schema is the same map until it changes.
  void verify() {
    require(table.isExpected());
    if (events.declared() != schema) {
      schema = events.declared();
      require(sample.schemas.contains(schema));
    }
    if (events.kind() == Events.Kind.DELETE) {
      return;
    }
    Documents.Value row = events.row(false);
    if (layouts.changes(row)) {
      require(
          Arrays.stream(fields.in(false)).filter(Documents.Value::isPresent).count() == row.size());
    }
    Documents.Value[] values = guessedFields.in(false);
    for (int index = 0; index < values.length; index++) {
      require(allows(index, values[index]));
    }
  }

  /** Returns the indexes of the columns whose types are guessed from their values. */
  int[] columns() {
    return guessedColumns;
  }

  /**
   * Returns whether a value is null, or of a kind that the sample had in its column.
   *
   * @param index the column's index in {@link #columns}
   */
  boolean allows(int index, Datum value) {
    return !value.hasValue() || (kinds[index] & bitOf(ValueKind.roughly(value, view))) != 0;
  }

  @SuppressWarnings("EnumOrdinal") // The bits never leave this class.
  private static int bitOf(ValueKind kind) {
    return 1 << kind.ordinal();
  }

  /** Throws a {@link WrongGuess} unless something holds that a sample is trusted for. */
  static void require(boolean holds) {
    if (!holds) {
      throw new WrongGuess(Guess.COLUMNS, "An event is unlike the sample of its feed.");
    }
  }
}
