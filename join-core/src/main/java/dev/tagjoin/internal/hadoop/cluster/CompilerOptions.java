package dev.tagjoin.internal.hadoop.cluster;

import com.google.common.collect.Streams;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Gives a job's containers the launcher's options for Java's compilers. A task lasts seconds, and
 * with Java's defaults it spends about a third of them on optimizing code that it hardly runs
 * again.
 */
final class CompilerOptions {
  /** Has the options, which {@code config/jvm.options} explains. */
  static final List<String> ALL =
      List.of(
          "-XX:Tier3InvocationThreshold=600",
          "-XX:Tier3MinInvocationThreshold=10",
          "-XX:Tier3CompileThreshold=4000",
          "-XX:Tier3BackEdgeThreshold=7000",
          "-XX:Tier4InvocationThreshold=100000",
          "-XX:Tier4CompileThreshold=300000",
          "-XX:Tier4MinInvocationThreshold=20",
          "-XX:Tier4BackEdgeThreshold=2000000",
          "-XX:FreqInlineSize=100",
          "-XX:InlineSmallCode=1000");

  private static final String SWITCH = "tagjoin.compiler.options";

  // Java reads this variable before its command line, so any option there wins. A value in a job's
  // java.opts settings would instead replace the one that the nodes have.
  private static final String VARIABLE = "JDK_JAVA_OPTIONS";

  private static final List<String> ENVIRONMENTS =
      List.of("mapreduce.map.env", "mapreduce.reduce.env", "yarn.app.mapreduce.am.env");

  private CompilerOptions() {}

  /** Puts the options into the containers' environment, unless the job uses the variable itself. */
  static void suggest(Configuration job) {
    if (job.getBoolean(SWITCH, true) && !namesVariable(job)) {
      // The value cannot append the variable's old one, since YARN hands a variable's reference to
      // itself on unexpanded, and Java then refuses to start.
      String value = String.join(" ", ALL);
      ENVIRONMENTS.forEach(setting -> job.set(setting + "." + VARIABLE, value));
    }
  }

  // Several settings of MapReduce and YARN can give a variable, in their name or in their value.
  private static boolean namesVariable(Configuration job) {
    return Streams.stream(job)
        .anyMatch(setting -> (setting.getKey() + setting.getValue()).contains(VARIABLE));
  }
}
