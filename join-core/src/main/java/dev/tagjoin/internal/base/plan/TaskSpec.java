package dev.tagjoin.internal.base.plan;

import dev.tagjoin.internal.base.shipping.Shipping;
import dev.tagjoin.internal.base.spec.JoinSpec;
import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** Everything a task knows, carried in the job's configuration. */
public record TaskSpec(JoinSpec join, Plan plan, Folders folders) implements Serializable {
  private static final String SETTING = "tagjoin.task";

  /** Returns a fresh copy, so that no two tasks share a user's object. */
  public static TaskSpec load(Configuration conf) throws IOException {
    return Shipping.get(conf, SETTING, TaskSpec.class);
  }

  public void store(Configuration conf) throws IOException {
    Shipping.put(conf, SETTING, this);
  }
}
