package dev.tagjoin.internal.engine.match;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.keys.Ordinals;
import dev.tagjoin.internal.base.spec.MatchRule;
import dev.tagjoin.internal.engine.hold.Envelope;
import dev.tagjoin.internal.engine.hold.Group;
import dev.tagjoin.option.Direction;
import java.io.IOException;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** The one held row that an as-of join gives a streamed row. */
final class ClosestRow extends RankedRows {
  private final Direction direction;
  private final boolean strict;
  private final Slice zero = ordinalOf(BigDecimal.ZERO);
  private final @Nullable Slice tolerance;
  private @Nullable Envelope found;

  ClosestRow(MatchRule.AsOf rule, int held) {
    super(held, false);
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
  public void start(Group group, Envelope streamed) throws IOException {
    prepare(group);
    Slice now = streamed.order;
    int before = direction == Direction.FORWARD ? from - 1 : firstAfter(now, strict) - 1;
    int after = direction == Direction.BACKWARD ? to : firstAfter(now, !strict);
    boolean backward =
        after == to
            || (before >= from
                && Ordinals.compareGaps(row(before, 0).order, now, now, row(after, 1).order) <= 0);
    rank = backward ? before : after;
    Envelope closest = rank < from ? null : row(rank, 0);
    boolean tooFar =
        closest != null
            && tolerance != null
            && Ordinals.compareGaps(
                    backward ? closest.order : now, backward ? now : closest.order, zero, tolerance)
                > 0;
    found = tooFar ? null : closest;
  }

  @Override
  public @Nullable Envelope next() {
    Envelope row = found;
    found = null;
    return row;
  }
}
