package dev.tagjoin.examples;

import dev.tagjoin.key.TaggedKey;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.SourceTagger;
import dev.tagjoin.source.TaggedShuffle;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.Reducer;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;

/** The employee join as a Mapper and a Reducer of one's own, on the building blocks. */
@SuppressWarnings("SameNameButDifferent") // Hadoop calls both contexts Context.
public final class HandWrittenJoin {
  private static final int LOCATION = 0;

  private HandWrittenJoin() {}

  /** Returns the job, ready to submit. */
  public static Job job(Configuration conf, Path input, Path output) throws IOException {
    Job job = Job.getInstance(conf, "employees by hand");
    job.setJarByClass(HandWrittenJoin.class);
    // snippet: install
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

  /** Tags each line. */
  public static final class TaggingMapper extends Mapper<LongWritable, Text, TaggedKey, Text> {
    @Override
    public void run(Context context) throws IOException, InterruptedException {
      // snippet: mapper
      TaggedShuffle<Text> shuffle = TaggedShuffle.installedIn(context.getConfiguration());
      Path file = ((FileSplit) context.getInputSplit()).getPath();
      TaggedKey key = new TaggedKey();
      while (context.nextKeyValue()) {
        Text line = context.getCurrentValue();
        boolean hasKey = shuffle.fill(key, line, file);
        if (hasKey || key.tag() != LOCATION) {
          context.write(key, line);
        }
      }
      // end
    }
  }

  /** Holds a key's locations, which arrive first, while its employees stream past. */
  public static final class JoiningReducer extends Reducer<TaggedKey, Text, NullWritable, Text> {
    @Override
    protected void reduce(TaggedKey key, Iterable<Text> lines, Context context)
        throws IOException, InterruptedException {
      // snippet: reducer
      List<String> places = new ArrayList<>();
      for (Text line : lines) {
        if (key.tag() == LOCATION) {
          places.add(Location.parse(line.toString()).name());
          continue;
        }
        Employee employee = Employee.parse(line.toString());
        for (String place : places.isEmpty() ? List.of("") : places) {
          context.write(
              NullWritable.get(), new Text(employee.id() + "," + employee.name() + "," + place));
        }
      }
      // end
    }
  }
}
