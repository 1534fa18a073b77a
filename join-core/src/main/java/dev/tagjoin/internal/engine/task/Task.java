package dev.tagjoin.internal.engine.task;

import dev.tagjoin.internal.base.plan.TaskSpec;
import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.base.rows.RowFormat;
import dev.tagjoin.internal.base.rows.RowReader;
import dev.tagjoin.internal.base.shipping.Shipping;
import dev.tagjoin.internal.data.files.LineFile;
import dev.tagjoin.internal.data.files.Storage;
import dev.tagjoin.internal.engine.hold.Spills;
import dev.tagjoin.internal.engine.match.Outcomes;
import dev.tagjoin.internal.engine.tally.SourceTally;
import dev.tagjoin.internal.engine.tally.Tally;
import java.io.IOException;
import java.util.concurrent.CancellationException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** One attempt of a map or reduce task: its outputs, its counts and its scratch files. */
public final class Task {
  private static final String COUNTER_GROUP = "tagjoin";
  private static final int RECORDS_PER_REPORT = 4096;

  private final TaskAttemptContext context;
  private final TaskSpec spec;
  private final Tally tally;
  private final Outcomes outcomes;
  private final Spills spills;
  private final boolean[] configured;
  private int records;

  /** The work of a task. */
  public interface Body {
    void run(Task task) throws IOException, InterruptedException;
  }

  /** Takes the rows that can match. */
  public interface RowTaker {
    void take(InputRow row) throws IOException, InterruptedException;
  }

  private Task(TaskAttemptContext context, TaskSpec spec, @Nullable LiveRun live) {
    this.context = context;
    this.spec = spec;
    tally = new Tally(spec);
    spills = new Spills(context.getConfiguration(), context.getTaskAttemptID().toString());
    configured = new boolean[spec.join().size()];
    outcomes =
        new Outcomes(
            spec,
            tally,
            context,
            () -> {
              context.progress();
              if (live != null && live.failure() != null) {
                throw new CancellationException();
              }
            });
  }

  /** Runs a task so that whatever it throws reaches the client. */
  public static void run(TaskAttemptContext context, Body body)
      throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    LiveRun live = LiveRun.of(conf);
    if (live == null) {
      TaskSpec spec = TaskSpec.load(conf);
      try {
        new Task(context, spec, null).complete(body);
      } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
        Failures.store(e, spec.folders(), context);
        throw e;
      }
    } else if (live.failure() == null) {
      try {
        new Task(context, TaskSpec.load(conf), live).complete(body);
      } catch (Throwable e) {
        // Not thrown on: the local runner would leak the task's reporter thread.
        live.fail(e);
      }
    }
  }

  private void complete(Body body) throws IOException, InterruptedException {
    try (spills;
        outcomes) {
      body.run(this);
    }
    tally.spilledBytes = spills.bytes();
    context.getCounter(COUNTER_GROUP, "OUTPUT_ROWS").increment(tally.outputRows);
    for (SourceTally source : tally.sources) {
      context.getCounter(COUNTER_GROUP, "REJECTED_ROWS").increment(source.rejected);
      context.getCounter(COUNTER_GROUP, "ROWS_WITHOUT_PARTNER").increment(source.lone());
    }
    if (spec.folders().work() != null) {
      Storage.write(
          LineFile.partOf(spec.folders().tallies(), "", context), Shipping.toBytes(tally), conf());
    }
  }

  /** Reads a part. Bad rows and null keys are dealt with here; the rest go to {@code taker}. */
  public void scan(Assignment part, RowTaker taker) throws IOException, InterruptedException {
    int source = part.source();
    RowFormat format = spec.join().sources().get(source).format();
    if (!configured[source]) {
      configured[source] = true;
      format.configure(conf());
    }
    try (RowReader reader = format.open(part.chunk(), context)) {
      InputRow row = new InputRow();
      while (true) {
        try {
          readRows(source, reader, row, taker);
          return;
        } catch (BadRow bad) {
          outcomes.reject(source, bad);
        }
      }
    } catch (BadRow unopened) {
      outcomes.reject(source, unopened);
    }
  }

  private void readRows(int source, RowReader reader, InputRow row, RowTaker taker)
      throws IOException, InterruptedException {
    SourceTally counts = tally.sources[source];
    for (RowReader.Step step = reader.next(row);
        step != RowReader.Step.END;
        step = reader.next(row)) {
      outcomes.step();
      if (++records == RECORDS_PER_REPORT) {
        records = 0;
        MapProgress.report(context, reader.consumed());
      }
      if (step == RowReader.Step.ROW) {
        counts.read++;
        if (row.nullKey) {
          outcomes.nullKey(source, row.key, row.value);
        } else {
          taker.take(row);
        }
      } else if (step == RowReader.Step.FILTERED) {
        counts.filtered++;
      }
    }
  }

  /** The task's number among those of its kind. */
  public int number() {
    return context.getTaskAttemptID().getTaskID().getId();
  }

  public Configuration conf() {
    return context.getConfiguration();
  }

  public TaskSpec spec() {
    return spec;
  }

  public Outcomes outcomes() {
    return outcomes;
  }

  public Spills spills() {
    return spills;
  }
}
