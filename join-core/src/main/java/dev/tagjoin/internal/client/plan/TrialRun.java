package dev.tagjoin.internal.client.plan;

import dev.tagjoin.internal.base.plan.Folders;
import dev.tagjoin.internal.base.plan.PlannedStep;
import dev.tagjoin.internal.base.plan.TaskSpec;
import dev.tagjoin.internal.base.rows.CarriedRow;
import dev.tagjoin.internal.base.rows.CountingWriter;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.base.rows.Link;
import dev.tagjoin.internal.base.rows.ResultFormat;
import dev.tagjoin.internal.base.shipping.Shipping;
import dev.tagjoin.internal.engine.task.ClientScan;
import dev.tagjoin.internal.engine.task.Task;
import dev.tagjoin.result.JoinException;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.slf4j.LoggerFactory;

/**
 * Takes sampled rows through a job's lookups on the client, and shows the results as the next step
 * would see them.
 */
final class TrialRun implements ClientScan.Visitor {
  private final Task task;
  private boolean wanted = true;

  TrialRun(PlannedJob job, Link original, ClientScan.Visitor sample, TaskAttemptContext context)
      throws IOException {
    Configuration conf = context.getConfiguration();
    // Copies, as a task would have, so that the user's objects stay untouched.
    Link link = Shipping.fromBytes(Shipping.toBytes(original), Link.class, conf);
    PlannedStep[] steps =
        Shipping.fromBytes(
            Shipping.toBytes(job.steps().toArray(PlannedStep[]::new)), PlannedStep[].class, conf);
    link.configure(conf);
    CarriedRow carried = new CarriedRow(link, link.inputs());
    InputRow row = new InputRow();
    CountingWriter.Target keep =
        rows -> {
          if (wanted) {
            link.read(rows, row);
            carried.pack(rows, row.value);
            wanted = sample.visit(row);
          }
        };
    ResultFormat output = (unused, nowhere) -> new CountingWriter(keep, () -> {});
    task =
        new Task(
            context,
            new TaskSpec(List.of(steps), output, new Folders(null, null, null, null)),
            job.lookups(),
            () -> {});
  }

  @Override
  public boolean visit(InputRow row) throws IOException, InterruptedException {
    wanted = true;
    try {
      task.stream(row);
    } catch (JoinException e) {
      // A sample may start inside a record, so only the job can say that a row is bad.
      LoggerFactory.getLogger(TrialRun.class).debug("Left a row out of the sample", e);
    }
    return wanted;
  }
}
