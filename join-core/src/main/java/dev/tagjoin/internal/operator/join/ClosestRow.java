package dev.tagjoin.internal.operator.join;

import dev.tagjoin.internal.buildside.Ranking;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.Ordinals;
import dev.tagjoin.option.Direction;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The one build row that an as-of join gives a probe row. */
final class ClosestRow extends RankedRows {
  private final Direction direction;
  private final boolean strict;
  private final Slice zero = ordinalOf(BigDecimal.ZERO);
  private final @Nullable Slice tolerance;
  private int chosen;
  private int found;

  ClosestRow(Search.AsOf rule) {
    super(1);
    direction = rule.direction();
    strict = rule.strict();
    tolerance = rule.tolerance() == null ? null : ordinalOf(rule.tolerance());
  }

  private static Slice ordinalOf(BigDecimal value) {
    ByteBuilder bytes = new ByteBuilder();
    Ordinals.put(value, bytes);
    return bytes.viewIn(new Slice());
  }

  @Override
  public boolean findSingles(int count, int[] keys, int[] slots) throws IOException {
    boolean takesLast = direction == Direction.BACKWARD && tolerance == null;
    boolean takesEqual = areExact && !strict;
    for (int index = 0; index < count; index++) {
      int key = keys[index];
      int last = placeOf(index) - 1;
      if (key < 0) {
        slots[index] = key;
      } else if (takesLast && last < firstOf(key)) {
        slots[index] = Ranking.NONE;
      } else {
        boolean isSure = takesLast && (takesEqual || ranking.starts.get(last) != endOf(index));
        slots[index] = isSure ? last : search(index, key);
      }
    }
    return true;
  }

  @Override
  public void start(int index, int key) throws IOException {
    select(index, key);
    Slice now = probed().order;
    int before = direction == Direction.FORWARD ? from - 1 : firstAfterEnd(strict) - 1;
    int after = direction == Direction.BACKWARD ? to : firstAfterEnd(!strict);
    boolean backward =
        after == to
            || (before >= from
                && Ordinals.compareGaps(rows.in(before, 0).order, now, now, rows.in(after, 1).order)
                    <= 0);
    chosen = backward ? before : after;
    found = chosen < from ? Ranking.NONE : chosen;
    if (found != Ranking.NONE && tolerance != null) {
      Slice then = rows.in(chosen, 0).order;
      found =
          Ordinals.compareGaps(backward ? then : now, backward ? now : then, zero, tolerance) > 0
              ? Ranking.NONE
              : chosen;
    }
  }

  @Override
  public int next() {
    int slot = found;
    found = Ranking.NONE;
    return slot;
  }

  @Override
  public boolean hasTie() throws IOException {
    return isTie(chosen - 1) || isTie(chosen + 1);
  }

  private boolean isTie(int slot) throws IOException {
    return slot >= from
        && slot < to
        && rows.in(slot, 0).order.compareTo(rows.in(chosen, 1).order) == 0;
  }
}
