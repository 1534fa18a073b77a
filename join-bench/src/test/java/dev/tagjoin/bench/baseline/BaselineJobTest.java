package dev.tagjoin.bench.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Workload;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BaselineJobTest {
  @ParameterizedTest
  @EnumSource
  void joinsExactlyOnSeveralReducers(Baseline baseline, @TempDir Path folder) throws Exception {
    Dataset data = Dataset.in(folder, Workload.SKEWED, 0.0005);
    Path output = folder.resolve("output");

    BaselineJob.main(
        new String[] {
          "-Dmapreduce.job.reduces=3",
          "-Dmapreduce.task.io.sort.mb=1",
          "-Dmapreduce.client.completion.pollinterval=20",
          "-Dhadoop.tmp.dir=" + folder,
          "-Dmapreduce.jobtracker.staging.root.dir=" + folder,
          baseline.name(),
          data.files().get(0).toString(),
          "3",
          data.files().get(1).toString(),
          output.toString()
        });

    assertThat(data.isJoinedIn(output)).isTrue();
  }
}
