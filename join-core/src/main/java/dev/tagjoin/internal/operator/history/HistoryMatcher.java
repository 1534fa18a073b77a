package dev.tagjoin.internal.operator.history;

import static dev.tagjoin.internal.operator.fold.RowLayout.CHANGES;
import static dev.tagjoin.internal.operator.fold.RowLayout.TABLE;
import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.OrderParts;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.Matches;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.fold.ChangeCounts;
import dev.tagjoin.internal.operator.fold.ChangeFaults;
import dev.tagjoin.internal.operator.fold.ChangeReader;
import dev.tagjoin.internal.operator.fold.ChangedRows;
import dev.tagjoin.internal.operator.fold.RowLayout;
import dev.tagjoin.internal.operator.fold.StoredRow;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.tally.Changes;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.result.BadRowException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Merges each key's changes with its stored versions by time, and hands both to a {@link Timeline}.
 * Versions that no change comes near are passed on without a look at their cells.
 */
final class HistoryMatcher extends Matcher {
  private final HistoryOperator operator;
  private final ChangeReader reader;
  private final ChangedRows rows;
  private final ChangeCounts changeCounts;
  private final Matches untouched;
  private final StoredVersions versions;
  private final Timeline timeline;
  private final Moment moment;
  private final Bound openEnd;
  private final @Nullable Bound closingTime;
  private final int[] timePlaces;
  private final int[] startPlaces;
  // The batch has one row: a version in the table's vectors, and a change in the others.
  private final Batch fetched;
  private final int[] id = new int[1];
  private final Slice view = new Slice();

  HistoryMatcher(PlannedStep step, MatchOutput output, HistoryOperator operator) {
    super(step, output, 0);
    this.operator = operator;
    RowLayout layout = operator.layout();
    reader = new ChangeReader(operator.rules(), layout);
    rows = new ChangedRows(operator.rules(), layout, join.rowType(TABLE), output);
    changeCounts = new ChangeCounts(join, output);
    untouched = layout.collectUntouched(output);
    versions = new StoredVersions(operator.check(), output, this::keep);
    timeline = new Timeline(operator, rows, changeCounts);
    moment = new Moment(operator.rules());
    openEnd = constant(null, HistoryOperator.BoundColumn::openEnd);
    closingTime =
        operator.closingTime() == null
            ? null
            : constant(Slice.of(operator.closingTime()), HistoryOperator.BoundColumn::closingTime);
    timePlaces =
        operator.bounds().stream()
            .mapToInt(
                own -> layout.placeOf(operator.rules().columns().get(own.column()).inChange()))
            .toArray();
    startPlaces =
        operator.bounds().stream().mapToInt(own -> layout.placeOf(own.storedStart())).toArray();
    fetched = new Batch(layout.table().size() + layout.changes().size());
    output.tally().matches.countsPartners = false;
  }

  private Bound constant(
      @Nullable Slice time, Function<HistoryOperator.BoundColumn, byte @Nullable []> cell) {
    List<@Nullable Slice> cells = new ArrayList<>();
    for (HistoryOperator.BoundColumn bound : operator.bounds()) {
      byte[] bytes = cell.apply(bound);
      cells.add(reader.spelled(bytes == null ? null : Slice.of(bytes), bound.column()));
    }
    return new Bound(time, cells);
  }

  @Override
  public void finish(BuildSide side, int key) throws IOException, InterruptedException {
    int changes = side.count(CHANGES, key);
    changeCounts.countKey(side.count(TABLE, key), changes, row -> side.key(key), 0);
    versions.start(side, key);
    if (changes > 0 || closingTime != null) {
      rows.at(side.key(key));
      if (changes > 0) {
        applyChanges(side, key);
      } else {
        advanceTo(requireNonNull(closingTime), side);
        changeCounts.add(Changes.Kind.MISSING, timeline.cellsAt(closingTime) == null ? 0 : 1);
        timeline.change(closingTime, null, openEnd);
      }
      timeline.finish();
    }
    versions.passAll();
  }

  @Override
  public void unmatched(int source, RowStore store, int row)
      throws IOException, InterruptedException {
    output.countUnmatched(source, store, row, 1);
    keep(store, row);
  }

  // A row that stays where it is needs none of its cells fetched.
  private void keep(RowStore store, int row) throws IOException, InterruptedException {
    if (operator.layout().rowId() == null) {
      untouched.addAlone(TABLE, store, row);
    } else {
      changeCounts.add(Changes.Kind.UNTOUCHED, 1);
    }
  }

  private void applyChanges(BuildSide side, int key) throws IOException, InterruptedException {
    Pairing ranked = side.pairing(Needs.RowOrder.RANKED, CHANGES);
    Bound time = null;
    for (int slot = side.index().from(CHANGES, key); slot < side.index().to(CHANGES, key); slot++) {
      output.tick();
      Slice order = Slice.of(ranked.rows().in(slot, 0).order.copy());
      Slice own = OrderParts.lastPart(order, new Slice());
      // A feed's clock may step back while its position grows. The change then counts as made at
      // the time of the one before, so that the last change is the one that stays.
      boolean isLater = time == null || own.compareTo(requireNonNull(time.time())) > 0;
      if (isLater && time != null) {
        endMoment(time, side, key);
      }
      fetch(side, CHANGES, ranked.row(slot));
      if (isLater) {
        time = boundOf(own, timePlaces);
        requireBeforeOpenEnd(own, side, key);
        advanceTo(time, side);
        moment.start(timeline.cellsAt(time));
      }
      moment.add(order, reader.change(fetched, 0, timeline.cellsAt(requireNonNull(time))));
    }
    endMoment(requireNonNull(time), side, key);
  }

  private void requireBeforeOpenEnd(Slice time, BuildSide side, int key) throws IOException {
    byte[] limit = operator.check().openEnd();
    if (limit != null && time.compareTo(view.set(limit, 0, limit.length)) >= 0) {
      throw new BadRowException(
          Message.of(
              "Bad row in the changes, at the key %s: its time is not before %s.",
              output.show(side.key(key)), Setting.OPEN_END),
          "right",
          "",
          0,
          null);
    }
  }

  private void endMoment(Bound time, BuildSide side, int key)
      throws IOException, InterruptedException {
    Slice ownKey = side.key(key);
    if (moment.isTied()) {
      throw ChangeFaults.tie(output.show(ownKey), operator.tieAdvice());
    }
    List<@Nullable Slice> cells = moment.cells();
    if (cells != null) {
      ChangeFaults.requireKnown(cells, operator.rules(), () -> output.show(ownKey));
    }
    Bound nextStart = openEnd;
    if (versions.hasVersion()) {
      fetch(side, TABLE, versions.row());
      nextStart = boundOf(Slice.of(versions.start().copy()), startPlaces);
    }
    timeline.change(time, cells, nextStart);
  }

  /** Gives the timeline the versions that start no later than a time and do not end before it. */
  private void advanceTo(Bound time, BuildSide side) throws IOException, InterruptedException {
    Slice now = requireNonNull(time.time());
    while (versions.hasVersion() && versions.start().compareTo(now) <= 0) {
      Slice end = versions.end();
      if (end != null && end.compareTo(now) < 0) {
        versions.pass();
        continue;
      }
      fetch(side, TABLE, versions.row());
      StoredRow stored = reader.stored(fetched, 0);
      List<@Nullable Slice> bounds = new ArrayList<>();
      operator.bounds().forEach(bound -> bounds.add(stored.cells().get(bound.column())));
      timeline.add(
          new Version(
              new Bound(Slice.of(versions.start().copy()), bounds),
              new Bound(end == null ? null : Slice.of(end.copy()), bounds),
              stored.cells(),
              stored));
      versions.advance();
    }
  }

  private Bound boundOf(Slice time, int[] places) {
    List<@Nullable Slice> cells = new ArrayList<>(places.length);
    for (int index = 0; index < places.length; index++) {
      cells.add(reader.valueIn(fetched, places[index], 0, operator.bounds().get(index).column()));
    }
    return new Bound(time, cells);
  }

  private void fetch(BuildSide side, int source, int row) throws IOException {
    id[0] = row;
    side.store(source)
        .gather(id, 1, fetched.columns, source == TABLE ? 0 : operator.layout().table().size());
  }
}
