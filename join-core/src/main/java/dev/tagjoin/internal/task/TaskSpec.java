package dev.tagjoin.internal.task;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.internal.stage.Exchange;
import dev.tagjoin.internal.stage.Folders;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Everything a task knows, carried in the job's configuration.
 *
 * @param steps neighbours in a chain. At most one shuffles; the others are lookups.
 */
public record TaskSpec(List<PlannedStep> steps, ResultTarget output, Folders folders)
    implements Serializable {
  private static final String SETTING = "tagjoin.task";

  /** Returns a fresh copy, so that no two tasks share a user's object. */
  public static TaskSpec load(Configuration conf) throws IOException {
    return Shipping.get(conf, SETTING, TaskSpec.class);
  }

  /** Returns the place of the step that shuffles, or else of the first. That step sizes the job. */
  public int mainStep() {
    return Math.max(0, Iterables.indexOf(steps, step -> !step.isLookup()));
  }

  public Exchange exchange() {
    return steps.get(mainStep()).exchange();
  }

  public void store(Configuration conf) throws IOException {
    Shipping.put(conf, SETTING, this);
  }
}
