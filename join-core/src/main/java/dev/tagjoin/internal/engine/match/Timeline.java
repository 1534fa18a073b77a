package dev.tagjoin.internal.engine.match;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.bytes.Words;
import dev.tagjoin.internal.base.keys.KeyCodec;
import dev.tagjoin.internal.engine.hold.Group;
import dev.tagjoin.internal.engine.hold.RowSpool;
import dev.tagjoin.option.Direction;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * Finds as-of partners by one pass over a key's right rows, as its left rows come in time order. It
 * keeps three rows in memory.
 */
public final class Timeline {
  private static final int RIGHT = 1;

  private final Direction direction;
  private final @Nullable BigDecimal tolerance;
  private final RowSpool times;
  private final RowSpool.Walk timeWalk;
  private final Slice now = new Slice();
  // The last row at or before now, the first row of that same time, and the first row after now.
  private final Candidate latest = new Candidate();
  private final Candidate firstOfLatest = new Candidate();
  private final Candidate upcoming = new Candidate();
  private Group.@Nullable Cursor rows;

  /** {@code times} is an empty spool for this object's use. */
  public Timeline(Direction direction, @Nullable BigDecimal tolerance, RowSpool times) {
    this.direction = direction;
    this.tolerance = tolerance;
    this.times = times;
    timeWalk = times.walk();
  }

  public void startKey() throws IOException {
    times.clear();
    rows = null;
    latest.id = -1;
  }

  /** Takes the time of the right row that was just held. */
  public void hold(Slice time) throws IOException {
    times.add(time);
  }

  /** Takes the time of the left row that streams next. */
  public void moveTo(Slice time) {
    now.set(time);
  }

  @Nullable Candidate find(Group group) throws IOException {
    if (rows == null) {
      rows = group.rows(RIGHT);
      timeWalk.rewind();
      fetch(rows);
    }
    while (upcoming.id >= 0 && compare(upcoming.time(), now) <= 0) {
      if (direction == Direction.FORWARD
          && (latest.id < 0 || compare(latest.time(), upcoming.time()) != 0)) {
        firstOfLatest.set(upcoming.id, upcoming.time(), upcoming.row());
      }
      latest.set(upcoming.id, upcoming.time(), upcoming.row());
      fetch(rows);
    }
    Candidate chosen =
        switch (direction) {
          case BACKWARD -> latest;
          case FORWARD ->
              latest.id >= 0 && compare(latest.time(), now) == 0 ? firstOfLatest : upcoming;
          case NEAREST ->
              upcoming.id < 0
                      || (latest.id >= 0 && distance(latest).compareTo(distance(upcoming)) <= 0)
                  ? latest
                  : upcoming;
        };
    return chosen.id >= 0 && (tolerance == null || distance(chosen).compareTo(tolerance) <= 0)
        ? chosen
        : null;
  }

  private void fetch(Group.Cursor cursor) throws IOException {
    Slice row = cursor.next();
    upcoming.id = -1;
    if (row != null) {
      upcoming.set(cursor.id(), requireNonNull(timeWalk.next()), row);
    }
  }

  private static int compare(Slice a, Slice b) {
    return Words.compare(a.bytes, a.offset, a.length, b.bytes, b.offset, b.length);
  }

  private BigDecimal distance(Candidate candidate) {
    return number(candidate.time()).subtract(number(now)).abs();
  }

  private static BigDecimal number(Slice time) {
    Object value = requireNonNull(KeyCodec.decode(time).get(0));
    return value instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) value;
  }

  /** A copy of a right row; its id is negative while there is none. */
  static final class Candidate {
    private final ByteBuilder bytes = new ByteBuilder();
    private final Slice time = new Slice();
    private final Slice row = new Slice();
    private int id = -1;

    private void set(int newId, Slice newTime, Slice newRow) {
      id = newId;
      bytes.clear();
      bytes.write(newTime);
      bytes.write(newRow);
      time.set(bytes.array(), 0, newTime.length);
      row.set(bytes.array(), newTime.length, newRow.length);
    }

    int id() {
      return id;
    }

    Slice row() {
      return row;
    }

    private Slice time() {
      return time;
    }
  }
}
