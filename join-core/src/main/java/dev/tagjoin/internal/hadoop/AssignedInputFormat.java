package dev.tagjoin.internal.hadoop;

import dev.tagjoin.internal.bytes.ByteBuilder;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.hadoop.conf.Configuration;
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

  private static final String ONCE = "tagjoin.splits.once";

  /** {@code once} says that nobody but the submission will ask for them. */
  static void setSplits(Job job, List<AssignedSplit> splits, boolean once) throws IOException {
    ByteBuilder bytes = new ByteBuilder();
    try (DataOutputStream out =
        new DataOutputStream(new BufferedOutputStream(new DeflaterOutputStream(bytes)))) {
      out.writeInt(splits.size());
      for (AssignedSplit split : splits) {
        split.write(out);
      }
    }
    job.getConfiguration().set(SETTING, Base64.getEncoder().encodeToString(bytes.toByteArray()));
    job.getConfiguration().setBoolean(ONCE, once);
    job.setInputFormatClass(AssignedInputFormat.class);
  }

  @Override
  public List<InputSplit> getSplits(JobContext job) throws IOException {
    Configuration conf = job.getConfiguration();
    byte[] stored = Base64.getDecoder().decode(conf.getRaw(SETTING));
    List<InputSplit> splits = new ArrayList<>();
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(new InflaterInputStream(new ByteArrayInputStream(stored))))) {
      for (int left = in.readInt(); left > 0; left--) {
        AssignedSplit split = new AssignedSplit();
        split.readFields(in);
        splits.add(split);
      }
    }
    if (conf.getBoolean(ONCE, false)) {
      // Submission writes the configuration next, and no task needs the other tasks' splits.
      conf.unset(SETTING);
    }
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
