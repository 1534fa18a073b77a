package dev.tagjoin.internal.connector.feed;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.AlikeRows;
import dev.tagjoin.internal.connector.scan.Datum;
import dev.tagjoin.internal.connector.scan.Documents;
import dev.tagjoin.internal.type.Gap;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Adds runs of events column by column, where each is like one that {@link EventReader} has added
 * or passed over. A run ends before any event that may need more than its values decoded, such as
 * one that is bad, changes its key, or fails the {@link GuessCheck}. The reader then takes that one
 * singly.
 */
final class AlikeEvents {
  private final Events events;
  private final EventLayout layout;
  private final EventColumns wanted;
  private final @Nullable GuessCheck guess;
  private final AlikeRows alike;
  private final Placeholder placeholder = new Placeholder();

  // A run has these columns of the layout, the wanted ones first. The old row's key follows them,
  // and then the fields of the source: the wanted ones, those of the position, and the time.
  private final List<Integer> ofRow;
  private final Events.RowFields fields;
  private final List<Events.SourceField> ofSource = new ArrayList<>();
  private final int firstOldKey;
  private final int firstSource;
  private final int positionParts;

  // These are indexes among the run's columns.
  private final int[] keyColumns;
  private final int[] guessedColumns;

  // A sample's tag is its index here. For an event that is passed over, it is the complement of its
  // reason's index.
  private final List<Sample> samples = new ArrayList<>();
  private final Map<Sample, Integer> tags = new HashMap<>();
  private final IntConsumer countsPassed;
  private boolean mayLack;
  private boolean mayHaveOldKeys;

  // Each row of the run has the code of a gap, or 0, for each column of the layout.
  private final byte[] gaps;
  private final boolean[] hasGaps;
  private final Slice view = new Slice();
  private final Slice otherView = new Slice();

  /**
   * What the events that are like one sample have in common.
   *
   * @param hasOldKey whether they have an old key beside a new one
   * @param lacking the columns of the layout that their rows have no field for
   */
  private record Sample(Events.Kind kind, boolean hasOldKey, List<Integer> lacking) {}

  private AlikeEvents(
      Events events, EventLayout layout, EventColumns wanted, @Nullable GuessCheck guess) {
    this.events = events;
    this.layout = layout;
    this.wanted = wanted;
    this.guess = guess;
    int[] keys = Ints.toArray(layout.keys());
    int[] guessed = guess == null ? new int[0] : guess.columns();
    ofRow = Arrays.stream(Ints.concat(wanted.ofRow, keys, guessed)).distinct().boxed().toList();
    int[] inRun = new int[layout.columns().size()];
    IntStream.range(0, ofRow.size()).forEach(column -> inRun[ofRow.get(column)] = column);
    keyColumns = Arrays.stream(keys).map(column -> inRun[column]).toArray();
    guessedColumns = Arrays.stream(guessed).map(column -> inRun[column]).toArray();
    fields = wanted.fieldsOf(ofRow);
    ofSource.addAll(List.of(wanted.sources));
    ofSource.addAll(wanted.position.fields());
    if (wanted.time != null) {
      ofSource.add(wanted.time);
    }
    firstOldKey = ofRow.size();
    firstSource = firstOldKey + layout.keys().size();
    alike = events.documents().alikeRows(firstSource + ofSource.size());
    gaps = new byte[alike.capacity() * layout.columns().size()];
    countsPassed = tag -> events.count(Events.PASSES.get(~tag));
    hasGaps = new boolean[alike.capacity()];
    positionParts = wanted.position.fields().size();
  }

  /** Returns null if the events' format cannot tell which are alike. */
  static @Nullable AlikeEvents of(
      Events events, EventLayout layout, EventColumns wanted, @Nullable GuessCheck guess) {
    return events.documents().findsAlikeRows()
        ? new AlikeEvents(events, layout, wanted, guess)
        : null;
  }

  /** Hears that the current event has been added as one row. */
  void noteAdded() {
    if (!alike.wantsSample()) {
      return;
    }
    boolean isDelete = events.kind() == Events.Kind.DELETE;
    Documents.Value[] values = fields.in(isDelete);
    Documents.Value[] oldKeys = wanted.keys.in(true);
    boolean hasOldKey =
        !isDelete
            && events.hasRow(true)
            && Arrays.stream(oldKeys).allMatch(Documents.Value::isPresent);
    List<Documents.@Nullable Value> places = new ArrayList<>();
    List<Integer> lacking = new ArrayList<>();
    for (int index = 0; index < values.length; index++) {
      places.add(isDelete && !wanted.isInDeletes(ofRow.get(index)) ? null : values[index]);
      if (!isDelete && index < wanted.ofRow.length && !values[index].isPresent()) {
        lacking.add(ofRow.get(index));
      }
    }
    Arrays.stream(oldKeys).forEach(key -> places.add(hasOldKey ? key : null));
    ofSource.forEach(field -> places.add(field.place()));
    Sample sample = new Sample(events.kind(), hasOldKey, lacking);
    int tag = tags.computeIfAbsent(sample, any -> samples.size());
    if (tag == samples.size()) {
      samples.add(sample);
    }
    mayLack |= !lacking.isEmpty();
    mayHaveOldKeys |= hasOldKey;
    alike.addSample(tag, places, events.deciding());
  }

  /** Hears that the current event has been passed over. */
  void notePassed(Events.Pass reason) {
    if (alike.wantsSample()) {
      alike.addSample(~Events.PASSES.indexOf(reason), List.of(), events.deciding());
    }
  }

  /** Forgets the samples, since the events have another schema from now on. */
  void forget() {
    alike.forget();
  }

  /**
   * Adds at most so many of the next events to the batch, and returns whether that is full.
   *
   * @param documentOfRow gets, for each added row, the {@linkplain Documents#row number} of its
   *     event
   */
  boolean addRun(int most, int[] documentOfRow) {
    int first = wanted.rows.size();
    int count = alike.read(most);
    if (count > 0) {
      count = addMarks(addColumns(withSameKeys(asGuessed(count))));
      wanted.rows.truncate(first + count);
    }
    for (int row = 0; row < count; row++) {
      documentOfRow[first + row] = alike.numberOf(row);
    }
    alike.keep(count, countsPassed);
    return count > 0 && wanted.rows.isFull();
  }

  // Each of the following steps takes the run's first rows, and returns how many of those it has
  // found no fault with.

  private int asGuessed(int rows) {
    int count = rows;
    for (int index = 0; guess != null && index < guessedColumns.length; index++) {
      int column = guessedColumns[index];
      for (int row = 0; row < count; row++) {
        if (!guess.allows(index, alike.value(column, row)) && !isDelete(row)) {
          count = row;
        }
      }
    }
    return count;
  }

  private int withSameKeys(int rows) {
    int count = rows;
    for (int part = 0; part < keyColumns.length; part++) {
      int column = keyColumns[part];
      for (int row = 0; row < count; row++) {
        Datum key = alike.value(column, row);
        if (!key.hasValue() && isDelete(row)) {
          count = row;
        } else if (mayHaveOldKeys
            && sampleOf(row).hasOldKey
            && EventReader.differ(alike.value(firstOldKey + part, row), key, view, otherView)) {
          count = row;
        }
      }
    }
    return count;
  }

  private int addColumns(int rows) {
    int count = rows;
    for (int row = 0; mayLack && row < count; row++) {
      for (int column : sampleOf(row).lacking) {
        noteGap(row, column, Gap.LACKING);
      }
    }
    for (int index = 0; index < wanted.ofRow.length; index++) {
      count = addColumn(index, count);
    }
    for (int index = 0; index < wanted.sources.length; index++) {
      for (int row = 0; row < count; row++) {
        Datum value = sourceValue(index, row);
        wanted.source(index).add(value == null ? null : events.textOf(value));
      }
    }
    return count;
  }

  private int addColumn(int index, int rows) {
    ValueDecoder decoder = wanted.decoder(index);
    for (int row = 0; row < rows; row++) {
      row = decoder.plain.takesAny() ? alike.addPlain(index, row, rows, decoder.plain) : row;
      if (row < rows && !addValue(index, row, decoder)) {
        return row;
      }
    }
    return rows;
  }

  private boolean addValue(int index, int row, ValueDecoder decoder) {
    Datum value = alike.value(index, row);
    if (!value.hasValue()) {
      wanted.rows.column(index).addNull();
    } else if (placeholder.is(value)) {
      // Only an update that keeps its key simply lacks the value. Any other placeholder ends the
      // run, since it may be a fault, or stand for a value that has moved from another key.
      Events.Kind kind = sampleOf(row).kind;
      if (kind != Events.Kind.UPDATE || layout.keys().contains(wanted.ofRow[index])) {
        return false;
      }
      wanted.rows.column(index).addNull();
      noteGap(row, wanted.ofRow[index], Gap.UNAVAILABLE);
    } else if (!value.addPlain(decoder.plain)) {
      try {
        decoder.add(value);
      } catch (IllegalArgumentException e) {
        return false;
      }
    }
    return true;
  }

  private void noteGap(int row, int column, Gap gap) {
    int width = layout.columns().size();
    if (!hasGaps[row]) {
      Arrays.fill(gaps, row * width, (row + 1) * width, (byte) 0);
      hasGaps[row] = true;
    }
    gaps[row * width + column] = gap.code();
  }

  private int addMarks(int rows) {
    int count = rows;
    for (int index = 0; index < wanted.marks.length; index++) {
      VectorBuilder out = wanted.mark(index);
      int first = out.size();
      try {
        switch (wanted.marks[index]) {
          case DELETE -> addDeletes(count, out);
          case MOVED -> IntStream.range(0, count).forEach(row -> out.addNull());
          case GAPS -> addGaps(count, out);
          case TIME -> addTimes(count, out);
          case POSITION -> addPositions(count, out);
        }
      } catch (IllegalArgumentException e) {
        count = out.size() - first;
      }
    }
    Arrays.fill(hasGaps, false);
    return count;
  }

  private void addDeletes(int rows, VectorBuilder out) {
    for (int row = 0; row < rows; row++) {
      EventColumns.addFlag(isDelete(row), out);
    }
  }

  private void addGaps(int rows, VectorBuilder out) {
    int width = layout.columns().size();
    for (int row = 0; row < rows; row++) {
      if (hasGaps[row]) {
        out.addBytes(gaps, row * width, width);
      } else {
        out.addNull();
      }
    }
  }

  private void addTimes(int rows, VectorBuilder out) {
    for (int row = 0; row < rows; row++) {
      wanted.addTime(sourceValue(ofSource.size() - 1, row), out);
    }
  }

  private void addPositions(int rows, VectorBuilder out) {
    for (int row = 0; row < rows; row++) {
      Events.Kind kind = sampleOf(row).kind;
      ByteBuilder cell = out.beginCell();
      for (int part = 0; part < positionParts; part++) {
        wanted.position.writePart(part, sourceValue(wanted.sources.length + part, row), kind, cell);
      }
      wanted.position.writeRank(kind, false, cell);
      out.endCell();
    }
  }

  private @Nullable Datum sourceValue(int index, int row) {
    Datum value = alike.value(firstSource + index, row);
    return value.hasValue() ? value : null;
  }

  private Sample sampleOf(int row) {
    return samples.get(alike.tagOf(row));
  }

  private boolean isDelete(int row) {
    return sampleOf(row).kind == Events.Kind.DELETE;
  }
}
