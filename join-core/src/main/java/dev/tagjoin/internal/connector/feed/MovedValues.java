package dev.tagjoin.internal.connector.feed;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Multimaps;
import com.google.common.collect.SetMultimap;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.ByteKey;
import dev.tagjoin.internal.bytes.Cells;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.CommonType;
import dev.tagjoin.internal.type.Gap;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.SchemaPairing;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.ValueRule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the long values of rows whose key has changed. Debezium tells of such a change by a delete
 * and an insert at one position, and leaves an unchanged long value out of the insert. Only the old
 * key's earlier events or its row in the table have it, and no task sees both keys.
 *
 * <p>The client therefore collects the few rows that take part, and replays them in order.
 */
final class MovedValues {
  private final EventLayout layout;
  private final InputTable feed;
  private final Feeds.Goal goal;
  private final int width;
  private final RowKey keyOfEvents;
  private final Map<ByteKey, Map<Integer, byte[]>> found = new HashMap<>();

  /** A value of a column, and whether it comes from the table and not from an event. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Known(byte @Nullable [] cell, boolean isStored) {}

  private MovedValues(EventLayout layout, InputTable feed, Feeds.Goal goal) {
    this.layout = layout;
    this.feed = feed;
    this.goal = goal;
    width = layout.columns().size();
    keyOfEvents = new RowKey(layout.keys(), keyRules(feed, layout.keys()));
  }

  /** Returns the cells that the inserts at some positions lack, by their columns. */
  static Map<ByteKey, Map<Integer, byte[]>> find(
      EventLayout layout, InputTable feed, Feeds.Goal goal) throws IOException {
    MovedValues moves = new MovedValues(layout, feed, goal);
    moves.replay();
    return moves.found;
  }

  private List<Integer> keysOfTable() {
    return goal.table().isMissing()
        ? List.of()
        : goal.table().options().keys().stream().map(goal.table()::find).toList();
  }

  private List<ValueRule> keyRules(InputTable input, List<Integer> columns) {
    List<ValueRule> rules = new ArrayList<>();
    for (int part = 0; part < columns.size(); part++) {
      List<Operand> both = new ArrayList<>(List.of(feed.operand(layout.keys().get(part))));
      keysOfTable().stream().skip(part).limit(1).map(goal.table()::operand).forEach(both::add);
      rules.add(new ValueRule(input.operand(columns.get(part)), CommonType.ofKey(both)));
    }
    return rules;
  }

  /**
   * Returns the events that pass a test. Each has the row's columns, and then the marks DELETE,
   * POSITION, GAPS, MOVED and, for a history, TIME.
   */
  private List<List<byte @Nullable []>> events(RowFinder.Test test) throws IOException {
    List<Integer> columns = new ArrayList<>(SchemaPairing.byPlace(width));
    Stream.of(
            EventLayout.Mark.DELETE,
            EventLayout.Mark.POSITION,
            EventLayout.Mark.GAPS,
            EventLayout.Mark.MOVED)
        .forEach(mark -> columns.add(layout.indexOf(mark)));
    if (goal.start() != null) {
      columns.add(layout.indexOf(EventLayout.Mark.TIME));
    }
    return RowFinder.find(feed, columns, test);
  }

  private static boolean isDelete(List<byte @Nullable []> event, int width) {
    return event.get(width) != null;
  }

  private static Slice positionOf(List<byte @Nullable []> event, int width) {
    return Slice.of(requireNonNull(event.get(width + 1)));
  }

  /** Returns a position without its last byte, which ranks the events at one place in the log. */
  private static ByteKey placeOf(List<byte @Nullable []> event, int width) {
    Slice position = positionOf(event, width);
    return new ByteKey(position.set(position.bytes, 0, position.length - 1));
  }

  private void replay() throws IOException {
    int columns = width;
    Function<List<byte @Nullable []>, ByteKey> keyOf = keyOfEvents.open();
    List<List<byte @Nullable []>> inserts = events(() -> event -> event.get(columns + 3) != null);
    if (inserts.isEmpty()) {
      return;
    }
    Set<ByteKey> places =
        inserts.stream().map(own -> placeOf(own, width)).collect(Collectors.toSet());
    SetMultimap<ByteKey, ByteKey> oldKeys = HashMultimap.create();
    events(() -> event -> isDelete(event, columns) && places.contains(placeOf(event, columns)))
        .forEach(delete -> oldKeys.put(placeOf(delete, width), keyOf.apply(delete)));
    Set<ByteKey> keys = new HashSet<>(oldKeys.values());
    inserts.forEach(insert -> keys.add(keyOf.apply(insert)));
    List<List<byte @Nullable []>> events = new ArrayList<>(events(keyOfEvents.among(keys)));
    events.sort(Comparator.comparing(event -> positionOf(event, width)));
    ListMultimap<ByteKey, List<byte @Nullable []>> stored = storedRows(keys);

    // A deleted key keeps its values here, for the insert that follows.
    Map<ByteKey, Map<Integer, Known>> rows = new HashMap<>();
    Set<List<ByteKey>> seen = new HashSet<>();
    for (List<byte @Nullable []> event : events) {
      ByteKey key = keyOf.apply(event);
      if (!seen.add(List.of(key, new ByteKey(positionOf(event, width))))) {
        continue;
      }
      Set<ByteKey> from =
          event.get(width + 3) == null ? Set.of() : oldKeys.get(placeOf(event, width));
      // A table that has the new key before its first event has had this feed already, so its row
      // of the old key may be a later one.
      boolean isRepeat = goal.start() == null && !rows.containsKey(key) && stored.containsKey(key);
      Map<Integer, Known> row = rows.computeIfAbsent(key, own -> asKnown(stored.get(own), event));
      if (!isDelete(event, width)) {
        // The old key's delete may not have come yet, since it can tie with this insert.
        Map<Integer, Known> old =
            from.size() == 1
                ? rows.computeIfAbsent(
                    Iterables.getOnlyElement(from), own -> asKnown(stored.get(own), event))
                : null;
        take(event, row, old, isRepeat);
      }
    }
  }

  /** Gives a row the values of an event, and those that it leaves out from the row that it was. */
  private void take(
      List<byte @Nullable []> event,
      Map<Integer, Known> row,
      @Nullable Map<Integer, Known> old,
      boolean isRepeat) {
    byte[] gaps = event.get(width + 2);
    for (int column = 0; column < width; column++) {
      Known moved = old == null ? null : old.get(column);
      if (gaps == null || gaps[column] != Gap.UNAVAILABLE.code()) {
        row.put(column, new Known(event.get(column), false));
      } else if (moved != null && moved.cell != null && !(moved.isStored && isRepeat)) {
        row.put(column, moved);
        found
            .computeIfAbsent(placeOf(event, width), place -> new HashMap<>())
            .put(column, moved.cell);
      }
    }
  }

  /** Returns the table's whole rows for these keys. */
  private ListMultimap<ByteKey, List<byte @Nullable []>> storedRows(Set<ByteKey> keys)
      throws IOException {
    List<Integer> own = keysOfTable();
    if (own.isEmpty()) {
      return ImmutableListMultimap.of();
    }
    RowKey key = new RowKey(own, keyRules(goal.table(), own));
    return Multimaps.index(
        RowFinder.find(goal.table(), SchemaPairing.byPlace(goal.table().shown()), key.among(keys)),
        key.open()::apply);
  }

  /**
   * Returns the values that the table has for a key before its first event, in the feed's types.
   */
  private Map<Integer, Known> asKnown(
      List<List<byte @Nullable []>> versions, List<byte @Nullable []> event) {
    Map<Integer, Known> values = new HashMap<>();
    List<byte @Nullable []> row =
        goal.start() == null ? Iterables.getFirst(versions, null) : lastBefore(versions, event);
    for (int column = 0; row != null && column < width; column++) {
      Integer twin = goal.twinOf(layout.columns().get(column).name());
      byte[] cell = twin == null || twin >= row.size() ? null : row.get(twin);
      ByteBuilder out = new ByteBuilder();
      if (cell != null
          && Casts.tryApply(
              Casts.of(goal.table().operand(requireNonNull(twin)), feed.schema().type(column)),
              Slice.of(cell),
              out)) {
        values.put(column, new Known(out.toByteArray(), true));
      }
    }
    return values;
  }

  /** Returns the version of a history that an event meets: the last that starts before it. */
  private @Nullable List<byte @Nullable []> lastBefore(
      List<List<byte @Nullable []>> versions, List<byte @Nullable []> event) {
    int start = requireNonNull(goal.start());
    Operand bound = goal.table().operand(start);
    Type time = feed.schema().type(layout.indexOf(EventLayout.Mark.TIME));
    ToLongFunction<List<byte @Nullable []>> startOf =
        version -> {
          byte[] cell = version.get(start);
          ByteBuilder out = new ByteBuilder();
          return cell != null
                  && Casts.tryApply(Casts.of(bound, time.labelled("epoch-ms")), Slice.of(cell), out)
              ? Cells.whole(out.viewIn(new Slice()))
              : Long.MIN_VALUE;
        };
    long now = Cells.whole(Slice.of(requireNonNull(event.get(width + 4))));
    Comparator<List<byte @Nullable []>> byStart = Comparator.comparingLong(startOf);
    return versions.stream()
        .filter(version -> startOf.applyAsLong(version) < now)
        .max(byStart)
        .or(() -> versions.stream().min(byStart))
        .orElse(null);
  }
}
