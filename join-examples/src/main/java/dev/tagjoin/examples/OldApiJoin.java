package dev.tagjoin.examples;

import dev.tagjoin.key.TaggedKey;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.SourceTagger;
import dev.tagjoin.source.TaggedShuffle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileInputFormat;
import org.apache.hadoop.mapred.FileOutputFormat;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.MapReduceBase;
import org.apache.hadoop.mapred.Mapper;
import org.apache.hadoop.mapred.OutputCollector;
import org.apache.hadoop.mapred.Reducer;
import org.apache.hadoop.mapred.Reporter;

/** {@link HandWrittenJoin} on the old {@code mapred} API, where the values carry the tag too. */
public final class OldApiJoin {
  private static final int LOCATION = 0;

  private OldApiJoin() {}

  /** Returns the job, ready to submit. */
  public static JobConf job(Configuration conf, Path input, Path output) throws IOException {
    // snippet: old-install
    JobConf job = new JobConf(conf, OldApiJoin.class);
    TaggedShuffle.<Text>of(
            SourceTagger.byFieldCount(',', 2, 3),
            KeyExtractor.ofField(',', 0),
            KeyExtractor.ofField(',', 2))
        .install(job);
    // end
    job.setMapperClass(TaggingMapper.class);
    job.setReducerClass(JoiningReducer.class);
    job.setMapOutputValueClass(Text.class);
    FileInputFormat.addInputPath(job, input);
    FileOutputFormat.setOutputPath(job, output);
    return job;
  }

  /** Tags each line, in its key and by a digit in front. */
  @SuppressWarnings("NullAway.Init") // Hadoop calls configure first.
  public static final class TaggingMapper extends MapReduceBase
      implements Mapper<LongWritable, Text, TaggedKey, Text> {
    // snippet: old-mapper
    private final TaggedKey key = new TaggedKey();
    private TaggedShuffle<Text> shuffle;

    @Override
    public void configure(JobConf job) {
      shuffle = TaggedShuffle.installedIn(job);
    }

    @Override
    public void map(
        LongWritable offset, Text line, OutputCollector<TaggedKey, Text> out, Reporter task)
        throws IOException {
      boolean hasKey = shuffle.fill(key, line, ((FileSplit) task.getInputSplit()).getPath());
      if (hasKey || key.tag() != LOCATION) {
        out.collect(key, new Text(key.tag() + line.toString()));
      }
    }
    // end
  }

  /** Holds a key's locations, which arrive first, while its employees stream past. */
  public static final class JoiningReducer extends MapReduceBase
      implements Reducer<TaggedKey, Text, NullWritable, Text> {
    @Override
    public void reduce(
        TaggedKey key,
        Iterator<Text> values,
        OutputCollector<NullWritable, Text> out,
        Reporter task)
        throws IOException {
      // snippet: old-reducer
      List<String> places = new ArrayList<>();
      while (values.hasNext()) {
        String value = values.next().toString();
        String line = value.substring(1);
        if (value.charAt(0) - '0' == LOCATION) {
          places.add(Location.parse(line).name());
          continue;
        }
        Employee employee = Employee.parse(line);
        for (String place : places.isEmpty() ? List.of("") : places) {
          out.collect(
              NullWritable.get(), new Text(employee.id() + "," + employee.name() + "," + place));
        }
      }
      // end
    }
  }
}
