package dev.tagjoin.internal.engine.task;

import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.engine.hold.HashIndex;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The results so far that wait in a lookup's batch, as views of rows that stay in place until it is
 * streamed.
 */
final class WaitingViews {
  private final Slice[][] views;
  private final @Nullable Slice[][] rows;

  WaitingViews(int inputs, int width) {
    views = new Slice[HashIndex.BATCH][inputs];
    rows = new Slice[HashIndex.BATCH][width];
    for (Slice[] each : views) {
      Arrays.setAll(each, input -> new Slice());
    }
  }

  void keep(int place, @Nullable Slice[] soFar) {
    Slice[] own = views[place];
    for (int input = 0; input < own.length; input++) {
      Slice row = soFar[input];
      StepRun.put(row == null ? null : own[input].set(row), rows[place], input);
    }
  }

  @Nullable Slice[] get(int place) {
    return rows[place];
  }
}
