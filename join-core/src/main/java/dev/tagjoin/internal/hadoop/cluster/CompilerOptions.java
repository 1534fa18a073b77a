package dev.tagjoin.internal.hadoop.cluster;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.MRJobConfig;

/**
 * Gives a job's containers the launcher's options for Java's compilers. A task lasts seconds, and
 * with Java's defaults it spends about a third of them on optimizing code that it hardly runs
 * again.
 */
final class CompilerOptions {
  /** Has the options, which {@code config/jvm.options} explains. */
  static final List<String> ALL =
      List.of(
          "-XX:+IgnoreUnrecognizedVMOptions",
          "-XX:Tier3InvocationThreshold=1500",
          "-XX:Tier3MinInvocationThreshold=600",
          "-XX:Tier3CompileThreshold=8000",
          "-XX:Tier4InvocationThreshold=100000",
          "-XX:Tier4CompileThreshold=300000",
          "-XX:Tier4MinInvocationThreshold=20",
          "-XX:Tier4BackEdgeThreshold=2000000",
          "-XX:FreqInlineSize=100",
          "-XX:InlineSmallCode=1000");

  private static final String SWITCH = "tagjoin.compiler.options";

  private CompilerOptions() {}

  /** Puts them before the options that the job has, so that the user's own win. */
  static void prepend(Configuration job) {
    if (!job.getBoolean(SWITCH, true)) {
      return;
    }
    String ofAnyTask = requireNonNullElse(job.getRaw("mapred.child.java.opts"), "");
    prepend(job, "mapreduce.map.java.opts", ofAnyTask);
    prepend(job, "mapreduce.reduce.java.opts", ofAnyTask);
    prepend(job, "yarn.app.mapreduce.am.command-opts", MRJobConfig.DEFAULT_MR_AM_COMMAND_OPTS);
  }

  // The raw value keeps its variables for the node to expand.
  private static void prepend(Configuration job, String setting, String otherwise) {
    job.set(
        setting, String.join(" ", ALL) + " " + requireNonNullElse(job.getRaw(setting), otherwise));
  }
}
