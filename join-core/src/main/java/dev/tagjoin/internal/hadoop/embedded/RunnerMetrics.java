package dev.tagjoin.internal.hadoop.embedded;

import java.lang.management.ManagementFactory;
import java.util.List;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import org.apache.hadoop.metrics2.lib.DefaultMetricsSystem;

/**
 * The local runner and each of its reducers register metrics under a random name, and never remove
 * them.
 */
final class RunnerMetrics {
  private RunnerMetrics() {}

  /** Removes them, so that a program that joins again and again does not grow. */
  static void remove() {
    for (String kind : List.of("LocalJobRunnerMetrics", "ShuffleClientMetrics")) {
      try {
        for (ObjectName bean :
            ManagementFactory.getPlatformMBeanServer()
                .queryNames(new ObjectName("Hadoop:name=" + kind + "*,*"), null)) {
          String name = bean.getKeyProperty("name");
          DefaultMetricsSystem.instance().unregisterSource(name);
        }
      } catch (MalformedObjectNameException e) {
        throw new IllegalStateException(e);
      }
    }
  }
}
