package dev.tagjoin.internal.hadoop.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.TaskType;
import org.junit.jupiter.api.Test;

class CompilerOptionsTest {
  private static final String OURS = String.join(" ", CompilerOptions.ALL);

  private final JobConf job = new JobConf();

  @Test
  void theyAreTheLaunchersOwn() throws Exception {
    assertThat(Files.readAllLines(Path.of("../config/jvm.options")))
        .containsAll(CompilerOptions.ALL);
  }

  @Test
  void theUsersOptionsFollowThemUnexpanded() {
    job.set("mapred.child.java.opts", "-Xmx3g -Dwho=${user.name}");
    job.set("mapreduce.reduce.java.opts", "-Xmx5g");

    CompilerOptions.prepend(job);

    assertThat(job.getRaw("mapreduce.map.java.opts"))
        .isEqualTo(OURS + " -Xmx3g -Dwho=${user.name}");
    assertThat(job.getTaskJavaOpts(TaskType.REDUCE)).endsWith(OURS + " -Xmx5g");
    assertThat(job.get("yarn.app.mapreduce.am.command-opts")).isEqualTo(OURS + " -Xmx1024m");
  }

  @Test
  void hadoopStillDerivesTheHeapFromTheContainer() {
    job.setInt("mapreduce.map.memory.mb", 2000);
    job.setFloat("mapreduce.job.heap.memory-mb.ratio", 0.5f);

    CompilerOptions.prepend(job);

    assertThat(job.getTaskJavaOpts(TaskType.MAP)).contains(OURS).endsWith("-Xmx1000m");
  }

  @Test
  void aJobCanDoWithoutThem() {
    job.setBoolean("tagjoin.compiler.options", false);

    CompilerOptions.prepend(job);

    assertThat(job.getTaskJavaOpts(TaskType.MAP)).doesNotContain("-XX:Tier");
  }
}
