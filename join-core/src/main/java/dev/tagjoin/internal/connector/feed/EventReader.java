package dev.tagjoin.internal.connector.feed;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.common.primitives.Booleans;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Documents;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.PassedOver;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.type.Gap;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BatchBuilder;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.io.IOException;
import java.util.Arrays;
import java.util.IdentityHashMap;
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
  private final LogPosition.Writer position;
  private final Events.@Nullable SourceField time;
  private final Events.RowFields keys;
  // The wanted columns are some of the row's, then some of the source's, and then some marks.
  private final int[] columns;
  private final Events.RowFields fields;
  private final boolean[] isInDeletes;
  private final Events.SourceField[] sources;
  private final EventLayout.Mark[] marks;
  private final IdentityHashMap<Map<String, Type>, ValueDecoder[]> decodersBySchema =
      new IdentityHashMap<>();
  private final Placeholder placeholder = new Placeholder();
  private final BatchBuilder rows;
  private final int mostRows;
  private final int[] documentOfRow = new int[Batch.MAX_ROWS];
  private final byte[] gaps;
  private final Slice view = new Slice();
  private final Slice otherView = new Slice();
  private @Nullable Map<String, Type> schema;
  private ValueDecoder[] decoders = {};
  private @Nullable BadRow pending;
  private boolean isInBlock;
  private boolean isNewKey;
  private boolean hasGaps;
  private boolean lacksMovedValue;

  EventReader(Events events, EventLayout layout, List<Integer> wanted) {
    this.events = events;
    this.layout = layout;
    int width = layout.columns().size();
    int firstMark = width + layout.sources().size();
    guess =
        layout.guess() == null ? null : new GuessCheck(layout.guess(), layout.columns(), events);
    position = layout.position().open(events);
    time =
        wanted.contains(layout.indexOf(EventLayout.Mark.TIME))
            ? events.sourceField(Feeds.TIME_FIELD)
            : null;
    keys = fieldsOf(layout.keys());
    columns = wanted.stream().filter(column -> column < width).mapToInt(column -> column).toArray();
    fields = fieldsOf(Ints.asList(columns));
    isInDeletes = Booleans.toArray(Lists.transform(Ints.asList(columns), this::isInDeletes));
    sources =
        wanted.stream()
            .filter(column -> column >= width && column < firstMark)
            .map(column -> events.sourceField(layout.sources().get(column - width)))
            .toArray(Events.SourceField[]::new);
    marks =
        Arrays.stream(EventLayout.Mark.values())
            .filter(mark -> wanted.contains(layout.indexOf(mark)))
            .toArray(EventLayout.Mark[]::new);
    TableSchema all = layout.schema();
    rows = new BatchBuilder(wanted.stream().map(column -> all.type(column).layout()).toList());
    // The last event may add two rows.
    mostRows = Batch.rowsFor(wanted.size()) - 1;
    gaps = new byte[width];
    events.readOnlyAsked();
  }

  // Beside its key and the fields that flattening adds, a deleted row may have stand-ins such as 0.
  private boolean isInDeletes(int column) {
    return layout.keys().contains(column)
        || layout.columns().get(column).name().startsWith(Events.FLAT_PREFIX);
  }

  private Events.RowFields fieldsOf(List<Integer> some) {
    return events
    .new RowFields(some.stream().map(column -> layout.columns().get(column).name()).toList());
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
        layout.marksDeletes() || events.tombstones() == 0,
        "The flattened feed has tombstones but no deletes, so the deleted keys are not known. Set"
            + " delete.tombstone.handling.mode=rewrite where it is flattened, or use its envelopes.");
    return rows.size() == 0 ? null : rows.build();
  }

  // A batch never spans two blocks, since only a row of the current block can be quoted as a
  // bad one.
  private void fill() throws IOException {
    for (boolean isFull = false; !isFull && rows.size() < mostRows; ) {
      if (isInBlock && events.next()) {
        isFull = addEvent();
        continue;
      }
      isInBlock = false;
      if (rows.size() > 0 || !events.documents().nextBlock()) {
        return;
      }
      isInBlock = true;
    }
  }

  /** Adds the current event's rows, or none if it is bad. Returns whether the batch is full. */
  private boolean addEvent() throws BadRow {
    int before = rows.size();
    try {
      if (guess != null) {
        guess.verify();
      }
      useSchema(events.declared());
      if (events.kind() == Events.Kind.DELETE) {
        requireKey();
        return addRow(true, false);
      }
      boolean hasChangedKey = hasChangedKey();
      if (hasChangedKey) {
        addRow(true, true);
      }
      isNewKey = hasChangedKey || events.kind() == Events.Kind.INSERT;
      return addRow(false, false);
    } catch (IllegalArgumentException e) {
      rows.truncate(before);
      throw events.documents().bad(events.documents().row(), String.valueOf(e.getMessage()));
    }
  }

  @SuppressWarnings("ReferenceEquality") // The schema is the same map until it changes.
  private void useSchema(Map<String, Type> declared) {
    if (declared != schema) {
      decoders =
          decodersBySchema.computeIfAbsent(
              declared,
              unused ->
                  Arrays.stream(columns)
                      .mapToObj(column -> decoderOf(column, declared))
                      .toArray(ValueDecoder[]::new));
      schema = declared;
    }
  }

  private ValueDecoder decoderOf(int index, Map<String, Type> declared) {
    FeedColumn column = layout.columns().get(index);
    Type own = column.overrides() ? null : declared.get(column.name());
    Operand operand = layout.operands().get(index);
    return new ValueDecoder(
        operand,
        requireNonNullElse(own, column.reading()),
        own != null || operand.origin() == Operand.Origin.STATED);
  }

  // The old row has values only in the columns by which the database knows a row.
  private boolean hasOldKey() {
    boolean hasValue = false;
    for (Documents.Value key : keys.in(true)) {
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
      Documents.Value old = keys.in(true)[part];
      Documents.Value now = keys.in(false)[part];
      if (old.hasValue() != now.hasValue()
          || (old.hasValue() && old.cell(view).compareTo(now.cell(otherView)) != 0)) {
        return true;
      }
    }
    return false;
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
    Documents.Value[] values = fields.in(isDelete);
    for (int index = 0; index < values.length; index++) {
      if ((isDelete && !isInDeletes[index])
          || !decoders[index].addIfPlain(values[index], rows.column(index))) {
        byte gap = addValue(index, values[index], isDelete);
        gaps[columns[index]] = gap;
        hasGaps |= gap != 0;
      }
    }
    int place = values.length;
    for (Events.SourceField source : sources) {
      rows.column(place++).add(source.text());
    }
    for (EventLayout.Mark mark : marks) {
      VectorBuilder out = rows.column(place++);
      switch (mark) {
        case DELETE -> addFlag(isDelete, out);
        case MOVED -> addFlag(lacksMovedValue, out);
        case GAPS -> out.add(hasGaps ? view.set(gaps, 0, gaps.length) : null);
        case TIME -> addTime(out);
        case POSITION -> {
          position.write(isImplied, out.beginCell());
          out.endCell();
        }
      }
    }
    documentOfRow[rows.size()] = events.documents().row();
    return rows.endRow();
  }

  /** Adds the value of a wanted column, and returns the code of its gap or 0. */
  private byte addValue(int index, Documents.Value value, boolean isDelete) {
    VectorBuilder out = rows.column(index);

    if (!value.hasValue() || (isDelete && !isInDeletes[index])) {
      out.addNull();
      return isDelete || value.isPresent() ? 0 : Gap.LACKING.code();
    }
    try {
      if (placeholder.is(value)) {
        checkArgument(!layout.keys().contains(columns[index]), "the event leaves the key out.");
        Slice moved = isNewKey && !isDelete ? movedValue(columns[index]) : null;
        out.add(moved);
        return moved == null ? Gap.UNAVAILABLE.code() : 0;
      }
      decoders[index].add(value, out);
      return 0;
    } catch (IllegalArgumentException e) {
      throw inColumn(columns[index], e);
    }
  }

  private IllegalArgumentException inColumn(int column, IllegalArgumentException cause) {
    return new IllegalArgumentException(
        Message.of("in %q, ", layout.columns().get(column).name()) + cause.getMessage(), cause);
  }

  private @Nullable Slice movedValue(int column) {
    GuessCheck.require(guess == null);
    ByteBuilder place = new ByteBuilder();
    position.write(false, place);
    place.setLength(place.length() - 1);
    byte[] cell =
        layout.moved().getOrDefault(new ByteKey(place.viewIn(view)), Map.of()).get(column);
    lacksMovedValue |= cell == null;
    return cell == null ? null : Slice.of(cell);
  }

  private static void addFlag(boolean isSet, VectorBuilder out) {
    if (isSet) {
      out.addLong(1);
    } else {
      out.addNull();
    }
  }

  private void addTime(VectorBuilder out) {
    Documents.Value value = requireNonNull(time).value();
    long millis = value == null ? -1 : value.count();
    if (value != null && millis < 0) {
      millis = requireNonNullElse(Longs.tryParse(events.textOf(value).text()), -1L);
    }
    checkArgument(millis >= 0, "its source has no time in ts_ms.");
    out.addLong(millis);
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
      case RULED_OUT -> events.ruledOut();
      case NO_CHANGE -> events.tombstones() + events.messages();
      default -> 0;
    };
  }

  @Override
  public void close() throws IOException {
    events.close();
  }
}
