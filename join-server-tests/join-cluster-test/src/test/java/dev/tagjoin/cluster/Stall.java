package dev.tagjoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;

/** Runs a client until a task of its job stalls, and then fails the job's application master. */
public final class Stall {
  private Stall() {}

  public static HadoopClient.Outcome restartMaster(
      MiniCluster cluster, String jobName, Path stalled, Callable<HadoopClient.Outcome> client)
      throws Exception {
    FutureTask<HadoopClient.Outcome> run = new FutureTask<>(client);
    new Thread(run).start();
    while (!Files.exists(stalled) && !run.isDone()) {
      Thread.sleep(100);
    }
    assertThat(stalled).as(() -> Futures.getUnchecked(run).err()).exists();
    cluster.failMaster(jobName);
    return run.get();
  }
}
