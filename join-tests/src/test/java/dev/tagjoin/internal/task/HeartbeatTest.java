package dev.tagjoin.internal.task;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.TableSink;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.testing.InWorkspace;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HeartbeatTest extends InWorkspace {
  // Fewer than a task counts between two signals.
  private static final int SLOW_ROUNDS = 2000;

  private final AtomicInteger signals = new AtomicInteger();

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aSlowTaskSignalsProgressWhetherItHasRowsOrOnlyReads(boolean hasRows) throws Exception {
    Path file = work.file("k\n1\n");
    Configuration conf =
        inner("k\n1\n", "k\n1\n")
            .writeTo(TableSink.folder(work.fresh()))
            .job(new Configuration())
            .getConfiguration();

    Task.run(
        new TaskAttemptContextImpl(conf, new TaskAttemptID(), new Counting()),
        task -> {
          for (int round = 0; round < SLOW_ROUNDS && signals.get() < 3; round++) {
            Thread.sleep(10);
            if (hasRows) {
              task.matchOutput().tick();
            } else {
              Storage.read(file, conf);
            }
          }
        });

    assertThat(signals.get()).isGreaterThanOrEqualTo(3);
  }

  private final class Counting extends TaskAttemptContextImpl.DummyReporter {
    @Override
    public void progress() {
      signals.incrementAndGet();
    }
  }
}
