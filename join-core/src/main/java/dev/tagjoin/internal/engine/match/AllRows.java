package dev.tagjoin.internal.engine.match;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.engine.hold.Envelope;
import dev.tagjoin.internal.engine.hold.Group;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Every held row of the key. */
final class AllRows implements Candidates {
  private final int held;
  private final Envelope current = new Envelope();
  private Group.@Nullable Cursor rows;

  AllRows(int held) {
    this.held = held;
  }

  @Override
  public void start(Group group, Envelope streamed) {
    rows = group.rows(held);
  }

  @Override
  public @Nullable Envelope next() throws IOException {
    Slice row = requireNonNull(rows).next();
    return row == null ? null : current.open(row);
  }

  @Override
  public int id() {
    return requireNonNull(rows).id();
  }
}
