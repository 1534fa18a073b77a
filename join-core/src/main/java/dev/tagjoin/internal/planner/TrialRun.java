package dev.tagjoin.internal.planner;

import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.ChainLink;
import dev.tagjoin.internal.operator.io.ForwardingWriter;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.task.SourceScan;
import dev.tagjoin.internal.task.Task;
import dev.tagjoin.internal.task.TaskSpec;
import dev.tagjoin.result.JoinException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.hadoop.conf.Configuration;
import org.slf4j.LoggerFactory;

/**
 * Takes sampled rows through a job's lookups on the client, and shows the results as the next step
 * would see them.
 */
final class TrialRun implements SourceScan.Visitor {
  private final Task task;
  private boolean wanted = true;

  TrialRun(PlannedJob job, ChainLink original, SourceScan.Visitor sample, TaskContext context)
      throws IOException {
    Configuration conf = context.getConfiguration();
    ChainLink link = Shipping.copy(original, ChainLink.class, conf);
    PlannedStep[] steps =
        Shipping.copy(job.steps().toArray(PlannedStep[]::new), PlannedStep[].class, conf);
    link.configure(conf);
    ChainLink.Keyer keyer = link.open();
    ForwardingWriter.Target keep =
        soFar -> {
          if (!wanted) {
            throw new CancellationException();
          }
          wanted = sample.visit(keyer.apply(soFar, new ArrayList<>(), () -> {}));
        };
    ResultTarget output = (unused, nowhere) -> new ForwardingWriter(keep, () -> {});
    task =
        new Task(
            context,
            new TaskSpec(List.of(steps), output, new Folders(null, null)),
            job.lookups(),
            () -> {});
  }

  @Override
  public boolean visit(KeyedBatch batch) throws IOException, InterruptedException {
    wanted = true;
    try {
      task.stream(batch);
    } catch (JoinException | CancellationException e) {
      // A sample may start inside a record, so only the job can say that a row is bad.
      LoggerFactory.getLogger(TrialRun.class).debug("Left some rows out of the sample", e);
    }
    return wanted;
  }
}
