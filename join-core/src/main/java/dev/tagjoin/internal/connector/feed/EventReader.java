package dev.tagjoin.internal.connector.feed;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Datum;
import dev.tagjoin.internal.connector.scan.Documents;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Gap;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BatchBuilder;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns Debezium's events into rows of changes. An update that changes its key gives two: a delete
 * of the old key, and the new row.
 */
final class EventReader implements BatchReader {
  private final Events events;
  private final EventLayout layout;
  private final @Nullable GuessCheck guess;
  private final EventColumns wanted;
  private final @Nullable AlikeEvents alike;
  private final Placeholder placeholder = new Placeholder();
  private final BatchBuilder rows;
  private final int mostRows;
  private final int[] documentOfRow = new int[Batch.MAX_ROWS];
  private final byte[] gaps;
  private final Slice view = new Slice();
  private final Slice otherView = new Slice();
  private @Nullable BadRow pending;
  private boolean isInBlock;
  private boolean isNewKey;
  private boolean hasGaps;
  private boolean lacksMovedValue;

  EventReader(Events events, EventLayout layout, List<Integer> columns) {
    this.events = events;
    this.layout = layout;
    guess =
        layout.guess() == null ? null : new GuessCheck(layout.guess(), layout.columns(), events);
    wanted = new EventColumns(events, layout, columns);
    alike = AlikeEvents.of(events, layout, wanted, guess);
    rows = wanted.rows;
    // The last event may add two rows.
    mostRows = Batch.rowsFor(columns.size()) - 1;
    gaps = new byte[layout.columns().size()];
    events.readOnlyAsked();
  }

  @Override
  public @Nullable Batch next() throws IOException {
    rows.clear();
    if (pending == null) {
      try {
        fill();
      } catch (BadRow bad) {
        pending = bad;
      }
    }
    if (rows.size() == 0 && pending != null) {
      BadRow bad = pending;
      pending = null;
      throw bad;
    }
    Arguments.require(
        layout.marksDeletes() || events.passed(Events.Pass.TOMBSTONE) == 0,
        "The flattened feed has tombstones but no deletes, so the deleted keys are not known. Set"
            + " delete.tombstone.handling.mode=rewrite where it is flattened, or use its envelopes.");
    return rows.size() == 0 ? null : rows.build();
  }

  // A batch never spans two blocks, since only a row of the current block can be quoted as a
  // bad one.
  private void fill() throws IOException {
    do {
      if (isInBlock && addFromBlock()) {
        return;
      }
      isInBlock = rows.size() == 0 && events.documents().nextBlock();
    } while (isInBlock);
  }

  /** Adds the block's next events, and returns whether the batch is full before they end. */
  private boolean addFromBlock() throws IOException {
    for (boolean isFull = false; !isFull && rows.size() < mostRows; ) {
      if (alike != null
          && (alike.addRun(mostRows - rows.size(), documentOfRow) || rows.size() == mostRows)) {
        break;
      }
      if (!events.documents().next()) {
        return false;
      }
      Events.Pass reason = events.read();
      if (reason == null) {
        isFull = addEvent();
      } else if (alike != null) {
        alike.notePassed(reason);
      }
    }
    return true;
  }

  /** Adds the current event's rows, or none if it is bad. Returns whether the batch is full. */
  private boolean addEvent() throws BadRow {
    int before = rows.size();
    boolean isFull;
    try {
      if (guess != null) {
        guess.verify();
      }
      if (wanted.useSchema(events.declared()) && alike != null) {
        alike.forget();
      }
      if (events.kind() == Events.Kind.DELETE) {
        requireKey();
        isFull = addRow(true, false);
      } else {
        boolean hasChangedKey = hasChangedKey();
        if (hasChangedKey) {
          addRow(true, true);
        }
        isNewKey = hasChangedKey || events.kind() == Events.Kind.INSERT;
        isFull = addRow(false, false);
      }
    } catch (IllegalArgumentException e) {
      rows.truncate(before);
      throw events.documents().bad(events.documents().row(), String.valueOf(e.getMessage()));
    }
    if (alike != null && rows.size() == before + 1) {
      alike.noteAdded();
    }
    return isFull;
  }

  // The old row has values only in the columns by which the database knows a row.
  private boolean hasOldKey() {
    boolean hasValue = false;
    for (Documents.Value key : wanted.keys.in(true)) {
      if (!key.isPresent()) {
        return false;
      }
      hasValue |= key.hasValue();
    }
    return hasValue;
  }

  private void requireKey() {
    checkArgument(
        hasOldKey(),
        "the delete does not have the key. Use the table's primary key, or let the database log"
            + " whole rows.");
  }

  private boolean hasChangedKey() {
    if (!events.hasRow(true) || !hasOldKey()) {
      return false;
    }
    for (int part = 0; part < layout.keys().size(); part++) {
      if (differ(wanted.keys.in(true)[part], wanted.keys.in(false)[part], view, otherView)) {
        return true;
      }
    }
    return false;
  }

  /** Returns whether a part of a key has changed. It uses the two views. */
  static boolean differ(Datum old, Datum now, Slice view, Slice otherView) {
    return old.hasValue() != now.hasValue()
        || (old.hasValue() && old.cell(view).compareTo(now.cell(otherView)) != 0);
  }

  private boolean addRow(boolean isDelete, boolean isImplied) {
    if (isDelete && layout.isOrderedByRow()) {
      throw Arguments.invalid(
          "%s names a column of the row, but a delete has only the old row's value there, or none."
              + " Leave the order to the feed, or name a field such as source.ts_ms.",
          Setting.ORDER_BY);
    }
    if (hasGaps) {
      Arrays.fill(gaps, (byte) 0);
      hasGaps = false;
    }
    lacksMovedValue = false;
    Documents.Value[] values = wanted.fields.in(isDelete);
    for (int index = 0; index < values.length; index++) {
      Documents.Value value = values[index];
      if (!value.hasValue() || (isDelete && !wanted.isInDeletes[index])) {
        rows.column(index).addNull();
        if (!isDelete && !value.isPresent()) {
          noteGap(index, Gap.LACKING);
        }
      } else if (!value.addPlain(wanted.decoder(index).plain)) {
        addValue(index, value, isDelete);
      }
    }
    for (int index = 0; index < wanted.sources.length; index++) {
      wanted.source(index).add(wanted.sources[index].text());
    }
    for (int index = 0; index < wanted.marks.length; index++) {
      VectorBuilder out = wanted.mark(index);
      switch (wanted.marks[index]) {
        case DELETE -> EventColumns.addFlag(isDelete, out);
        case MOVED -> EventColumns.addFlag(lacksMovedValue, out);
        case GAPS -> out.add(hasGaps ? view.set(gaps, 0, gaps.length) : null);
        case TIME -> wanted.addTime(requireNonNull(wanted.time).value(), out);
        case POSITION -> {
          wanted.position.write(isImplied, out.beginCell());
          out.endCell();
        }
      }
    }
    documentOfRow[rows.size()] = events.documents().row();
    return rows.endRow();
  }

  /** Adds a value of a wanted column that is neither null nor plain. */
  private void addValue(int index, Datum value, boolean isDelete) {
    int column = wanted.ofRow[index];
    try {
      if (!placeholder.is(value)) {
        wanted.decoder(index).add(value);
        return;
      }
      checkArgument(!layout.keys().contains(column), "the event leaves the key out.");
      Slice moved = isNewKey && !isDelete ? movedValue(column) : null;
      rows.column(index).add(moved);
      if (moved == null) {
        noteGap(index, Gap.UNAVAILABLE);
      }
    } catch (IllegalArgumentException e) {
      throw inColumn(column, e);
    }
  }

  private void noteGap(int index, Gap gap) {
    gaps[wanted.ofRow[index]] = gap.code();
    hasGaps = true;
  }

  private IllegalArgumentException inColumn(int column, IllegalArgumentException cause) {
    return new IllegalArgumentException(
        Message.of("in %q, ", layout.columns().get(column).name()) + cause.getMessage(), cause);
  }

  private @Nullable Slice movedValue(int column) {
    GuessCheck.require(guess == null);
    ByteBuilder place = new ByteBuilder();
    wanted.position.write(false, place);
    place.setLength(place.length() - 1);
    byte[] cell =
        layout.moved().getOrDefault(new ByteKey(place.viewIn(view)), Map.of()).get(column);
    lacksMovedValue |= cell == null;
    return cell == null ? null : Slice.of(cell);
  }

  @Override
  public BadRow bad(int row, String reason, @Nullable Throwable cause) {
    return events.documents().bad(documentOfRow[row], reason);
  }

  @Override
  public long consumed() throws IOException {
    return events.documents().consumed();
  }

  @Override
  public long passedOver(PassedOver kind) {
    return switch (kind) {
      case RULED_OUT -> events.passed(Events.Pass.RULED_OUT);
      case NO_CHANGE -> events.passed(Events.Pass.TOMBSTONE) + events.passed(Events.Pass.MESSAGE);
      default -> 0;
    };
  }

  @Override
  public void close() throws IOException {
    events.close();
  }
}
