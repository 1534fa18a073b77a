package dev.tagjoin.internal.client.job;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Hands each mapper its split, which the mapper reads itself. The record reader has no records, and
 * only tells the progress.
 */
public final class AssignedInputFormat extends InputFormat<NullWritable, NullWritable> {
  private static final String SETTING = "tagjoin.splits";

  static void setSplits(Job job, List<AssignedSplit> splits) throws IOException {
    ByteBuilder bytes = new ByteBuilder();
    DataOutputStream out = new DataOutputStream(bytes);
    for (AssignedSplit split : splits) {
      split.write(out);
    }
    job.getConfiguration().set(SETTING, Base64.getEncoder().encodeToString(bytes.toByteArray()));
    job.setInputFormatClass(AssignedInputFormat.class);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    DataInputStream in =
        new DataInputStream(
            new ByteArrayInputStream(
                Base64.getDecoder().decode(job.getConfiguration().getRaw(SETTING))));
    List<InputSplit> splits = new ArrayList<>();
    while (in.available() > 0) {
      AssignedSplit split = new AssignedSplit();
      split.readFields(in);
      splits.add(split);
    }
    // Submission writes the configuration next, and no task needs the other tasks' splits.
    job.getConfiguration().unset(SETTING);
    return splits;
  }

  @Override
  public RecordReader<NullWritable, NullWritable> createRecordReader(
      InputSplit split, TaskAttemptContext context) {
    return new RecordReader<>() {

      @Override
      public void initialize(InputSplit sameSplit, TaskAttemptContext sameContext) {}

      @Override
      public boolean nextKeyValue() {
        return false;
      }

      @Override
      public NullWritable getCurrentKey() {
        return NullWritable.get();
      }

      @Override
      public NullWritable getCurrentValue() {
        return NullWritable.get();
      }

      @Override
      public float getProgress() {
        return ((AssignedSplit) split).progress();
      }

      @Override
      public void close() {}
    };
  }
}
