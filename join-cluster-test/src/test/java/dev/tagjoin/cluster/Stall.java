package dev.tagjoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;

/** Runs a client until a task of its job stalls, and then fails the job's application master. */
public final class Stall {
  private Stall() {}

  public static HadoopClient.Outcome restartMaster(
      MiniCluster cluster, String jobName, Path stalled, Callable<HadoopClient.Outcome> client)
      throws Exception {
    java.util.concurrent.FutureTask<HadoopClient.Outcome> run =
        new java.util.concurrent.FutureTask<>(client);
    new Thread(run).start();
    while (!Files.exists(stalled) && !run.isDone()) {
      Thread.sleep(100);
    }
    assertThat(stalled)
        .as(() -> com.google.common.util.concurrent.Futures.getUnchecked(run).err())
        .exists();
    cluster.failMaster(jobName);
    return run.get();
  }
}
