package dev.tagjoin.internal.connector.feed;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.common.primitives.Booleans;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.connector.scan.Datum;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.TableSchema;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.vector.BatchBuilder;
import dev.tagjoin.internal.vector.VectorBuilder;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The columns that one reader wants of a feed, with their places in the events and their vectors.
 * They are some of the row's, then some of the source's, and then some marks.
 */
final class EventColumns {
  final BatchBuilder rows;

  /** Has the index in the layout of each wanted column of the row. */
  final int[] ofRow;

  final boolean[] isInDeletes;
  final Events.RowFields fields;
  final Events.RowFields keys;
  final Events.SourceField[] sources;
  final EventLayout.Mark[] marks;
  final LogPosition.Writer position;
  final Events.@Nullable SourceField time;

  private final Events events;
  private final EventLayout layout;
  private final IdentityHashMap<Map<String, Type>, ValueDecoder[]> decodersBySchema =
      new IdentityHashMap<>();
  private @Nullable Map<String, Type> schema;
  private ValueDecoder[] decoders = {};

  EventColumns(Events events, EventLayout layout, List<Integer> wanted) {
    this.events = events;
    this.layout = layout;
    int width = layout.columns().size();
    int firstMark = width + layout.sources().size();
    position = layout.position().open(events);
    time =
        wanted.contains(layout.indexOf(EventLayout.Mark.TIME))
            ? events.sourceField(Feeds.TIME_FIELD)
            : null;
    keys = fieldsOf(layout.keys());
    ofRow = wanted.stream().filter(column -> column < width).mapToInt(column -> column).toArray();
    fields = fieldsOf(Ints.asList(ofRow));
    isInDeletes = Booleans.toArray(Lists.transform(Ints.asList(ofRow), this::isInDeletes));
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
  }

  /**
   * Returns whether a delete's value counts in a column of the layout. Beside its key and the
   * fields that flattening adds, a deleted row may have stand-ins such as 0.
   */
  boolean isInDeletes(int column) {
    return layout.keys().contains(column)
        || layout.columns().get(column).name().startsWith(Events.FLAT_PREFIX);
  }

  /** Returns the places of some columns of the layout. */
  Events.RowFields fieldsOf(List<Integer> some) {
    return events
    .new RowFields(some.stream().map(column -> layout.columns().get(column).name()).toList());
  }

  /** Decodes by a schema from now on, and returns whether that is another than the last. */
  @SuppressWarnings("ReferenceEquality") // The schema is the same map until it changes.
  boolean useSchema(Map<String, Type> declared) {
    if (declared == schema) {
      return false;
    }
    decoders = decodersBySchema.computeIfAbsent(declared, this::decodersOf);
    schema = declared;
    return true;
  }

  private ValueDecoder[] decodersOf(Map<String, Type> declared) {
    ValueDecoder[] all = new ValueDecoder[ofRow.length];
    Arrays.setAll(all, index -> decoderOf(index, declared));
    return all;
  }

  private ValueDecoder decoderOf(int index, Map<String, Type> declared) {
    FeedColumn column = layout.columns().get(ofRow[index]);
    Type own = column.overrides() ? null : declared.get(column.name());
    Operand operand = layout.operands().get(ofRow[index]);
    return new ValueDecoder(
        operand,
        requireNonNullElse(own, column.reading()),
        own != null || operand.origin() == Operand.Origin.STATED,
        rows.column(index));
  }

  /** Returns what adds the values of a wanted column of the row. */
  ValueDecoder decoder(int index) {
    return decoders[index];
  }

  VectorBuilder source(int index) {
    return rows.column(ofRow.length + index);
  }

  VectorBuilder mark(int index) {
    return rows.column(ofRow.length + sources.length + index);
  }

  static void addFlag(boolean isSet, VectorBuilder out) {
    if (isSet) {
      out.addLong(1);
    } else {
      out.addNull();
    }
  }

  /**
   * Adds the time of an event.
   *
   * @throws IllegalArgumentException if the value is missing or is no count of milliseconds
   */
  void addTime(@Nullable Datum value, VectorBuilder out) {
    long millis = value == null ? -1 : value.count();
    if (value != null && millis < 0) {
      millis = requireNonNullElse(Longs.tryParse(events.textOf(value).text()), -1L);
    }
    checkArgument(millis >= 0, "its source has no time in ts_ms.");
    out.addLong(millis);
  }
}
