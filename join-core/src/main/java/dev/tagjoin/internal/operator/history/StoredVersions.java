package dev.tagjoin.internal.operator.history;

import static dev.tagjoin.internal.operator.fold.RowLayout.TABLE;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.key.OrderParts;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.fold.ChangeReader;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.result.CheckFailedException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Walks the versions that the table has of one key, by their starts, and checks their bounds. */
final class StoredVersions {
  private static final String CHECK = "overlapping-versions";

  private final VersionCheck check;
  private final MatchOutput output;
  private final Keeper keeper;
  private final @Nullable Slice openEnd;
  private final Slice start = new Slice();
  private final Slice end = new Slice();
  private final ByteBuilder order = new ByteBuilder();
  private final Slice orderView = new Slice();
  private final ByteBuilder lastEnd = new ByteBuilder();
  private final Slice lastEndView = new Slice();

  @SuppressWarnings("NullAway.Init") // Set by start.
  private BuildSide side;

  @SuppressWarnings("NullAway.Init") // Set by start.
  private Pairing ranked;

  private int key;
  private int slot;
  private int lastSlot;
  private boolean hasOpenVersion;

  /** Takes the versions that stay as they are. */
  interface Keeper {
    void keep(RowStore rows, int id) throws IOException, InterruptedException;
  }

  StoredVersions(VersionCheck check, MatchOutput output, Keeper keeper) {
    this.check = check;
    this.output = output;
    this.keeper = keeper;
    openEnd = check.openEnd() == null ? null : Slice.of(check.openEnd());
  }

  /** Moves to the first version of a key. */
  void start(BuildSide held, int number) throws IOException, InterruptedException {
    side = held;
    key = number;
    ranked = side.pairing(Needs.RowOrder.RANKED, TABLE);
    slot = side.index().from(TABLE, key) - 1;
    lastSlot = side.index().to(TABLE, key) - 1;
    lastEnd.clear();
    hasOpenVersion = false;
    advance();
  }

  boolean hasVersion() {
    return slot <= lastSlot;
  }

  /** Returns the id of the row at hand. */
  int row() {
    return ranked.row(slot);
  }

  /** Returns its start, until it moves on. A null start comes before all times. */
  Slice start() {
    return start;
  }

  /** Returns its end until it moves on, or null if it is the current version. */
  @Nullable Slice end() {
    boolean isOpen = end.length == OrderParts.NULL_LENGTH || ChangeReader.isSame(end, openEnd);
    return isOpen ? null : end;
  }

  /** Lets the version at hand stay as it is, and moves on. */
  void pass() throws IOException, InterruptedException {
    keep();
    advance();
  }

  /** Lets the key's remaining versions stay as they are. */
  void passAll() throws IOException, InterruptedException {
    while (hasVersion()) {
      pass();
    }
  }

  /** Moves to the next version that holds at some time. Empty ones stay as they are. */
  void advance() throws IOException, InterruptedException {
    while (++slot <= lastSlot) {
      output.tick();
      // A store of spilled rows reuses the bytes of an envelope.
      order.clear();
      order.write(ranked.rows().in(slot, 0).order);
      OrderParts.partAt(order.viewIn(orderView), 0, start);
      OrderParts.partAt(orderView, start.end(), end);
      int length = end() == null ? 1 : end.compareTo(start);
      if (length < 0) {
        throw failure("a version that ends before it starts");
      }
      if (length > 0) {
        requireNoOverlap();
        return;
      }
      keep();
    }
  }

  private void keep() throws IOException, InterruptedException {
    keeper.keep(side.store(TABLE), row());
  }

  private void requireNoOverlap() throws IOException {
    if (hasOpenVersion || start.compareTo(lastEnd.viewIn(lastEndView)) < 0) {
      throw failure(
          hasOpenVersion && end() == null ? "several current versions" : "versions that overlap");
    }
    hasOpenVersion = end() == null;
    lastEnd.clear();
    lastEnd.write(end);
  }

  private CheckFailedException failure(String what) throws IOException {
    return new CheckFailedException(
        Message.of(
            "The key %s has %s in the table, so a change could not tell which one holds.\nMend"
                + " their bounds (%s), or add a column to the key.",
            output.show(side.key(key)), what, Display.list(check.bounds())),
        CHECK,
        "left");
  }
}
