package dev.tagjoin.internal.engine.match;

import dev.tagjoin.internal.engine.hold.Envelope;
import dev.tagjoin.internal.engine.hold.Group;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The held rows of the key from the first to the last, or the other way round. */
final class RowsInOrder extends RankedRows {
  private final boolean backwards;

  RowsInOrder(int held, boolean backwards) {
    super(held, false);
    this.backwards = backwards;
  }

  @Override
  public void start(Group group, Envelope streamed) throws IOException {
    prepare(group);
    rank = backwards ? to : from - 1;
  }

  @Override
  public @Nullable Envelope next() throws IOException {
    rank += backwards ? -1 : 1;
    return rank < from || rank >= to ? null : row(rank, 0);
  }
}
