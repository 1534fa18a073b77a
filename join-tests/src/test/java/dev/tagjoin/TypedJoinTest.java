package dev.tagjoin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ImmutableMap;
import dev.tagjoin.internal.planner.HadoopSettings;
import dev.tagjoin.key.KeyWriter;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.BadRowException;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.source.AbstractKeyExtractor;
import dev.tagjoin.source.Codec;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.SourceTagger;
import dev.tagjoin.source.TableRow;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Results;
import dev.tagjoin.testing.Workspace;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.KeyValueLineRecordReader;
import org.apache.hadoop.mapreduce.lib.input.KeyValueTextInputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The typed API's sources, sinks and refusals. */
class TypedJoinTest extends InWorkspace {
  private Source<String> lines(String name, String content) {
    return Source.<String>lines(name, work.file(content), line -> line)
        .key(KeyExtractor.ofField(',', 0));
  }

  private Path sequenceFile(String... values) throws IOException {
    Path file = work.fresh();
    try (SequenceFile.Writer out =
        SequenceFile.createWriter(
            new Configuration(),
            SequenceFile.Writer.file(file),
            SequenceFile.Writer.keyClass(IntWritable.class),
            SequenceFile.Writer.valueClass(Text.class))) {
      for (int i = 0; i < values.length; i++) {
        out.append(new IntWritable(i), new Text(values[i]));
      }
    }
    return file;
  }

  @ParameterizedTest
  @EnumSource(names = {"SORTED", "PACKED", "BROADCAST"})
  void userCodeMayChangeItsRecords(Strategy strategy) throws IOException {
    Source<Text> left =
        Source.sequenceFile("left", sequenceFile("a1", "a2"), Text.class)
            .key(
                (text, key) -> {
                  key.putLong(text.charAt(0));
                  text.clear();
                });
    Source<Text> right =
        Source.sequenceFile("right", sequenceFile("ax", "ay"), Text.class)
            .key(KeyExtractor.ofInt(text -> text.charAt(0)));

    Results.Done done =
        Results.of(
            Join.inner(left, right).strategy(strategy),
            row -> {
              String both = row.get(left) + " " + row.get(right);
              row.get(left).clear();
              row.get(right).clear();
              return both;
            });

    assertThat(done.lines()).containsExactly("a1 ax", "a1 ay", "a2 ax", "a2 ay");
  }

  @Test
  void readsAndWritesAnyFormatWithItsOwnSettings() {
    Source<Text> left =
        Source.<Text, Text, Text>format(
                "left",
                KeyValueTextInputFormat::new,
                (key, value) -> value,
                Codec.writable(Text.class))
            .addPath(work.file("a [1].txt", "x:1\ny:2\n"))
            .configure(
                job ->
                    job.getConfiguration().set(KeyValueLineRecordReader.KEY_VALUE_SEPARATOR, ":"))
            .key(KeyExtractor.ofText(Text::toString));
    Source<TableRow> right = Source.table("right", table("v;my  key\n\"a;b\";2\n").key("My key"));
    Path out = work.fresh();

    Join.inner(left, right)
        .select(row -> Map.entry(row.get(left), row.get(right).get("V")))
        .writeTo(
            Sink.<Text, String>format(out, TextOutputFormat::new)
                .configure(job -> job.getConfiguration().set(TextOutputFormat.SEPARATOR, "=")))
        .run();

    assertThat(Workspace.lines(out, 0)).containsExactly("2=a;b");
  }

  @Test
  void readsTheSequenceFilesThatItWrote() {
    Source<String> left = lines("left", "1,a\n2,b\n");
    Path out = work.fresh();
    Join.semi(left, lines("right", "2\n"))
        .select(row -> Map.entry(new LongWritable(2), new Text(row.get(left))))
        .writeTo(Sink.sequenceFile(out, LongWritable.class, Text.class).compress("deflate"))
        .run();
    Source<String> written =
        Source.<LongWritable, Text, String>sequenceFile(
                "written", out, LongWritable.class, Text.class, (key, value) -> key + "," + value)
            .key(KeyExtractor.ofField(',', 0));

    assertThat(Results.of(Join.inner(written, left), Row::toString).lines())
        .containsExactly("[2,2,b, 2,b]");
  }

  @Test
  void separatesSourcesThatShareAFile() {
    Path mixed = work.file("1,Ann,7\n7,Oslo\nstray\n2,Bo,8\n");
    SourceTagger<String> tagger = SourceTagger.byFieldCount(',', 3, 2);
    Source<String> staff =
        Source.<String>lines("staff", mixed, line -> line)
            .taggedBy(tagger, 0)
            .key(KeyExtractor.ofField(',', 2));
    Source<String> places =
        Source.<String>lines("places", mixed, line -> line)
            .taggedBy(tagger, 1)
            .key(KeyExtractor.ofField(',', 0));

    Results.Done done = Results.of(Join.full(staff, places).skipBadRows(1), Row::toString);

    assertThat(done.lines()).containsExactly("[1,Ann,7, 7,Oslo]", "[2,Bo,8, null]");
    assertThat(done.report().inputs().values())
        .extracting(JoinReport.Input::rejected)
        .containsExactly(1L, 0L);
  }

  @Test
  void aParsersExceptionArrivesWithItsPlace() {
    Source<Integer> numbers =
        Source.<Integer>lines("numbers", work.file("n.txt", "1\ntwo\n"), Integer::valueOf)
            .key(KeyExtractor.ofText(Object::toString));

    assertThatThrownBy(() -> Results.of(Join.inner(numbers, lines("right", "1\n")), Row::toString))
        .isInstanceOf(BadRowException.class)
        .hasMessageContainingAll("numbers", "n.txt", "line 2")
        .hasCauseInstanceOf(NumberFormatException.class);
  }

  @Test
  void anExceptionOnTheClientIsAJoinExceptionToo() {
    Source<String> left = lines("left", "1\n").key(new Unready());

    assertThatThrownBy(() -> Results.of(Join.inner(left, lines("right", "1\n")), Row::toString))
        .isInstanceOf(JoinException.class)
        .hasRootCauseMessage("no setting");
  }

  private static final class Unready extends AbstractKeyExtractor<String> {
    private static final long serialVersionUID = 1;

    @Override
    protected void setUp() {
      throw new IllegalStateException("no setting");
    }

    @Override
    public void extract(String line, KeyWriter key) {
      key.putText(line);
    }
  }

  @Test
  void mistakesFailByNameBeforeSubmission() {
    Object local = new Object();
    Source<String> right = lines("right", "1\n");

    assertRefused(
        Join.inner(lines("left", "1\n").key(KeyExtractor.ofInt(Integer::valueOf)), right),
        "left is (whole number), but that of right is (text)");
    assertRefused(
        Join.inner(lines("left", "1\n").filter(line -> local != line), right),
        "Cannot ship a filter of left");
    assertRefused(
        Join.inner(Source.lines("keyless", work.file("1\n"), line -> line), right),
        "keyless has no key");
    assertRefused(Join.inner(lines("left", "1\n").addPath(work.path("missing")), right), "missing");
    assertThatThrownBy(() -> Join.inner(right, right))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("self join");
  }

  private static void assertRefused(Join join, String message) {
    assertThatThrownBy(() -> Results.of(join, Row::toString))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining(message);
  }

  @Test
  void leavesTheCallersConfigurationAlone() {
    Configuration conf = new Configuration();
    Map<String, String> before = ImmutableMap.copyOf(conf);
    ClassLoader loader = Thread.currentThread().getContextClassLoader();

    Join.full(lines("left", "1\n"), lines("right", "1\n"))
        .select(Row::toString)
        .writeTo(Sink.lines(work.fresh()))
        .run(conf);

    // Hadoop adds its own defaults to every configuration as its classes load.
    assertThat(conf)
        .allMatch(
            setting ->
                setting.getValue().equals(before.get(setting.getKey()))
                    || !HadoopSettings.isUsers(conf, setting.getKey()));
    assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(loader);
  }

  @Test
  void handsOverAJobInWhichTheUsersSettingsWin() throws Exception {
    Configuration conf = new Configuration();
    conf.setInt("mapreduce.task.io.sort.mb", 7);
    conf.setInt("mapreduce.job.reduces", 2);
    Path out = work.fresh();
    Join join =
        Join.full(lines("left", "1\n2\n"), lines("right", "2\n3\n"))
            .select(Row::toString)
            .writeTo(Sink.lines(out));

    Job job = join.job(conf);

    assertThat(job.getConfiguration().get("mapreduce.task.io.sort.mb")).isEqualTo("7");
    assertThat(job.waitForCompletion(false)).isTrue();
    assertThat(Workspace.names(out)).containsExactly("_SUCCESS", "part-r-00000", "part-r-00001");
    assertThat(Workspace.lines(out, 0))
        .containsExactlyInAnyOrder("[1, null]", "[2, 2]", "[null, 3]");
    Job changed = join.job(conf);
    changed.setNumReduceTasks(1);
    assertThatThrownBy(changed::submit).hasMessageContaining("reducers(n)");
    assertThatThrownBy(() -> join.maxUnmatched(1).job(conf))
        .isInstanceOf(InvalidJoinException.class)
        .hasMessageContaining("run()");
  }

  @Test
  void sortedDeliversKeysInOrder() {
    Source<String> left = lines("left", "10\n-3\n2\n").key(KeyExtractor.ofInt(Integer::valueOf));
    Source<String> right = lines("right", "7\n2\n").key(KeyExtractor.ofLong(Long::valueOf));
    Path out = work.fresh();

    Join.full(left, right)
        .strategy(Strategy.SORTED)
        .reducers(1)
        .select(Row::toString)
        .writeTo(Sink.lines(out))
        .run();

    assertThat(Workspace.lines(out, 0))
        .containsExactly("[-3, null]", "[2, 2]", "[null, 7]", "[10, null]");
  }
}
