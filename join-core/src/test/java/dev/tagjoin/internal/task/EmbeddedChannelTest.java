package dev.tagjoin.internal.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.junit.jupiter.api.Test;

class EmbeddedChannelTest {
  @Test
  void aJobsThreadHasTheCredentialsBeforeTheRunnerHandsThemOver() throws Exception {
    Text name = new Text("password");
    Job submitted = Job.getInstance(new Configuration(false));
    submitted.getCredentials().addSecretKey(name, new byte[] {7});
    Job rebuilt = Job.getInstance(new Configuration(false));

    try (EmbeddedChannel live = new EmbeddedChannel(submitted, Map.of())) {
      live.noteSetUp(rebuilt);
    }

    assertThat(rebuilt.getCredentials().getSecretKey(name)).containsExactly(7);
  }

  @Test
  void aSortBufferIsKeptUntilTheNextOneStarts() throws Exception {
    try (EmbeddedChannel live =
        new EmbeddedChannel(Job.getInstance(new Configuration(false)), Map.of())) {
      WeakReference<Object> first = holdOneOfThree(live);
      assertThat(isKept(first)).isTrue();

      WeakReference<Object> second = holdOneOfThree(live);
      assertThat(List.of(isKept(first), isKept(second))).containsExactly(false, true);

      WeakReference<Object> last = holdOneOfThree(live);
      assertThat(List.of(isKept(second), isKept(last))).containsOnly(false);
    }
  }

  private static WeakReference<Object> holdOneOfThree(EmbeddedChannel live) {
    Object buffer = new Object();
    live.holdSortBuffer(buffer, 3);
    return new WeakReference<>(buffer);
  }

  private static boolean isKept(WeakReference<Object> buffer) {
    System.gc();
    return buffer.get() != null;
  }
}
