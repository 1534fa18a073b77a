package dev.tagjoin.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tagjoin.internal.hadoop.embedded.EmbeddedFileSystem;
import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.key.TagOrder;
import dev.tagjoin.key.TaggedKey;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.JobClient;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reporter;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** The building blocks in hand-written jobs, on both of Hadoop's APIs. */
class TaggedShuffleTest extends InWorkspace {
  private Path input;

  @BeforeEach
  void writeInput() {
    work.file("in/b.txt", "1,b2\n2,b3\n1,b1\n");
    work.file("in/a.txt", "2,a2\n1,a1\n,no key\n");
    work.file("in/c.txt", "1,c1\n3,c3\n");
    input = work.path("in");
  }

  static Stream<Arguments> orders() {
    return Stream.of(
        Arguments.of(TagOrder.primaryFirst(), List.of("1\ta1 b2 b1 c1", "2\ta2 b3", "3\tc3")),
        Arguments.of(TagOrder.primaryLast(), List.of("1\tb2 b1 c1 a1", "2\tb3 a2", "3\tc3")),
        Arguments.of(TagOrder.of(2, 0), List.of("1\tc1 a1 b2 b1", "2\ta2 b3", "3\tc3")));
  }

  private static TaggedShuffle<Text> shuffle(SourceTagger<Text> tagger, TagOrder order) {
    return TaggedShuffle.<Text>of(
            tagger,
            new ConfiguredField(),
            KeyExtractor.ofField(',', 0),
            KeyExtractor.ofField(',', 0))
        .sortedBy(1, KeyExtractor.<Text>ofField(',', 1).descending())
        .order(order);
  }

  private static JobConf quickConf() {
    JobConf conf = new JobConf();
    conf.setInt("mapreduce.client.completion.pollinterval", 10);
    conf.setInt("mapreduce.task.io.sort.mb", 1);
    conf.setInt("test.key.field", 0);
    conf.setNumReduceTasks(2);
    conf.setMapOutputValueClass(Text.class);
    EmbeddedFileSystem.install(conf);
    return conf;
  }

  @ParameterizedTest
  @MethodSource("orders")
  void ordersSourcesOnTheMapreduceApi(TagOrder order, List<String> expected) throws Exception {
    Job job = Job.getInstance(quickConf());
    Path out = work.fresh();
    FileInputFormat.addInputPath(job, input);
    FileOutputFormat.setOutputPath(job, out);
    job.setMapperClass(NewMapper.class);
    job.setReducerClass(NewReducer.class);
    shuffle(SourceTagger.byFileName("a.*", "b.*", "*"), order).install(job);

    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(Workspace.lines(out, 0)).containsExactlyInAnyOrderElementsOf(expected);
  }

  @ParameterizedTest
  @MethodSource("orders")
  void ordersSourcesOnTheMapredApi(TagOrder order, List<String> expected) throws IOException {
    JobConf job = quickConf();
    Path out = work.fresh();
    org.apache.hadoop.mapred.FileInputFormat.addInputPath(job, input);
    org.apache.hadoop.mapred.FileOutputFormat.setOutputPath(job, out);
    job.setMapperClass(OldMapper.class);
    job.setReducerClass(OldReducer.class);
    shuffle(SourceTagger.byInput(new Path(input, "a.txt"), new Path(input, "b*"), input), order)
        .install(job);

    try (JobClient client = new JobClient(job)) {
      client.submitJob(job).waitForCompletion();
    }

    assertThat(Workspace.lines(out, 0)).containsExactlyInAnyOrderElementsOf(expected);
  }

  @Test
  void namesAnExtractorThatCannotBeShipped() {
    Object local = new Object();
    TaggedShuffle<Text> shuffle =
        TaggedShuffle.<Text>of((line, file) -> 0, (line, key) -> key.putLong(local.hashCode()));

    assertThatThrownBy(() -> shuffle.install(new JobConf()))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("the key extractor of tag 0");
  }

  static final class ConfiguredField extends AbstractKeyExtractor<Text> {
    private static final long serialVersionUID = 1;
    private transient KeyExtractor<Text> field;

    @Override
    protected void setUp() {
      field = KeyExtractor.ofField(',', configuration().getInt("test.key.field", 9));
    }

    @Override
    public void extract(Text line, KeyWriter key) throws Exception {
      field.extract(line, key);
    }
  }

  private static Text names(Iterator<Text> lines) {
    StringJoiner names = new StringJoiner(" ");
    lines.forEachRemaining(line -> names.add(line.toString().substring(2)));
    return new Text(names.toString());
  }

  static final class NewMapper extends Mapper<LongWritable, Text, TaggedKey, Text> {
    @Override
    protected void map(LongWritable offset, Text line, Context context)
        throws IOException, InterruptedException {
      TaggedKey key = new TaggedKey();
      if (TaggedShuffle.<Text>installedIn(context.getConfiguration())
          .fill(key, line, ((FileSplit) context.getInputSplit()).getPath())) {
        context.write(key, line);
      }
    }
  }

  static final class NewReducer extends Reducer<TaggedKey, Text, Object, Text> {
    @Override
    protected void reduce(TaggedKey key, Iterable<Text> lines, Context context)
        throws IOException, InterruptedException {
      context.write(key.parts().get(0), names(lines.iterator()));
    }
  }

  static final class OldMapper extends MapReduceBase
      implements org.apache.hadoop.mapred.Mapper<LongWritable, Text, TaggedKey, Text> {
    private JobConf job;

    @Override
    public void configure(JobConf conf) {
      job = conf;
    }

    @Override
    public void map(
        LongWritable offset, Text line, OutputCollector<TaggedKey, Text> out, Reporter reporter)
        throws IOException {
      TaggedKey key = new TaggedKey();
      if (TaggedShuffle.<Text>installedIn(job)
          .fill(
              key,
              line,
              ((org.apache.hadoop.mapred.FileSplit) reporter.getInputSplit()).getPath())) {
        out.collect(key, line);
      }
    }
  }

  static final class OldReducer extends MapReduceBase
      implements org.apache.hadoop.mapred.Reducer<TaggedKey, Text, Object, Text> {
    @Override
    public void reduce(
        TaggedKey key, Iterator<Text> lines, OutputCollector<Object, Text> out, Reporter reporter)
        throws IOException {
      out.collect(key.parts().get(0), names(lines));
    }
  }
}
