package dev.tagjoin.internal.task;

import com.google.common.collect.Streams;
import java.util.List;
import java.util.Objects;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.util.Progressable;

/**
 * Signals progress by the clock, however slowly the rows come. It does so only for a task that has
 * done some work since, so Hadoop still ends one that hangs.
 */
final class Heartbeat extends TimerTask implements AutoCloseable {
  private static final long PERIOD_MILLIS = 500;

  private final Timer timer = new Timer("tagjoin-heartbeat", true);
  private final List<StepRun> steps;
  private final Progressable hadoop;
  private long bytes = -1;

  private Heartbeat(List<StepRun> steps, Progressable hadoop) {
    this.steps = steps;
    this.hadoop = hadoop;
  }

  static Heartbeat start(List<StepRun> steps, Progressable hadoop) {
    Heartbeat heartbeat = new Heartbeat(steps, hadoop);
    heartbeat.timer.schedule(heartbeat, PERIOD_MILLIS, PERIOD_MILLIS);
    return heartbeat;
  }

  @Override
  public void run() {
    steps.forEach(step -> step.matchOutput.beatSoon());
    // A reader with a filter of its own may read for long without a row.
    long now =
        Streams.stream(FileSystem.getGlobalStorageStatistics().iterator())
            .map(store -> store.getLong("bytesRead"))
            .filter(Objects::nonNull)
            .mapToLong(Long::longValue)
            .sum();
    if (now != bytes) {
      bytes = now;
      hadoop.progress();
    }
  }

  @Override
  public void close() {
    timer.cancel();
  }
}
