package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.AbstractKeyExtractor;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whose value a setting is, by where it comes from. */
class HadoopSettingsTest extends InWorkspace {
  private Configuration from(String file, String name, String value) {
    Configuration conf = new Configuration();
    conf.addResource(
        work.file(
            file,
            "<configuration><property><name>%s</name><value>%s</value></property></configuration>"
                .formatted(name, value)));
    return conf;
  }

  private Source<String> lines(String name) {
    return Source.<String>lines(name, work.file("1\n2\n"), line -> line)
        .key(KeyExtractor.ofText(line -> line));
  }

  @ParameterizedTest
  @CsvSource({
    "mapred-site.xml, local, 0",
    "mapred-site.xml, yarn, 0",
    "nightly.xml, local, 7",
    "nightly-site.xml, yarn, 7"
  })
  void onlyTheJobsOwnReducersAskForAShuffle(String file, String framework, int reducers) {
    Configuration conf = from(file, "mapreduce.job.reduces", "7");
    conf.set("mapreduce.framework.name", framework);
    TableJoin join = inner("k\n1\n", "k\n1\n").writeTo(TableSink.folder(work.fresh()));

    assertThat(join.explain(conf).reducers()).isEqualTo(reducers);
    assertThat(join.strategy(Strategy.PACKED).explain(conf).reducers())
        .isEqualTo(Math.max(1, reducers));
    conf.setInt("mapreduce.job.reduces", 7);
    assertThat(join.explain(conf).reducers()).isEqualTo(7);
  }

  @Test
  void aUsersDefaultsReachEmbeddedTasks() {
    Source<String> left =
        Source.<String>lines("left", work.file("x\n"), line -> line).key(new ConfiguredKey());
    JoinReport report =
        Join.inner(left, lines("right"))
            .select(Row::toString)
            .writeTo(Sink.lines(work.fresh()))
            .strategy(Strategy.PACKED)
            .run(from("shop-default.xml", "shop.key", "2"));

    assertThat(report.outputRows()).isEqualTo(1);
  }

  private static final class ConfiguredKey extends AbstractKeyExtractor<String> {
    private static final long serialVersionUID = 1;

    @Override
    public void extract(String line, KeyWriter key) {
      key.putText(configuration().get("shop.key"));
    }
  }

  @Test
  void aJobGivesItsSplitsAgainAndAgain() throws Exception {
    Path out = work.fresh();
    try (Job job =
        Join.inner(lines("left"), lines("right"))
            .select(Row::toString)
            .writeTo(Sink.lines(out))
            .job(new Configuration())) {
      InputFormat<?, ?> input =
          ReflectionUtils.newInstance(job.getInputFormatClass(), job.getConfiguration());
      assertThat(input.getSplits(job)).hasSize(1);
      assertThat(job.waitForCompletion(false)).isTrue();
      assertThat(input.getSplits(job)).hasSize(1);
    }
    assertThat(Workspace.lines(out, 0)).containsExactlyInAnyOrder("[1, 1]", "[2, 2]");
  }
}
