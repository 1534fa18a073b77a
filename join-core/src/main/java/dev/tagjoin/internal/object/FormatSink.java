package dev.tagjoin.internal.object;

import dev.tagjoin.internal.hadoop.commit.Committers;
import dev.tagjoin.internal.hadoop.commit.ConfiguredCommitter;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.shipping.ProgramLoaders;
import dev.tagjoin.result.InvalidJoinException;
import dev.tagjoin.source.TaskSupplier;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.RecordWriter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Writes pairs through any output format, with settings that it alone sees. */
public record FormatSink<K, V>(
    TaskSupplier<? extends OutputFormat<K, V>> format, Map<String, String> settings)
    implements RecordSink<Map.Entry<? extends K, ? extends V>> {

  private Configuration configure(JobContext context, @Nullable Path folder) {
    Configuration conf = new JobConf(context.getConfiguration());
    settings.forEach(conf::set);
    ProgramLoaders.addTo(conf);
    if (folder != null) {
      conf.set(FileOutputFormat.OUTDIR, folder.toString());
      Committers.adjust(conf, folder, context);
    }
    return conf;
  }

  private TaskAttemptContext own(TaskAttemptContext task, @Nullable Path folder)
      throws IOException {
    return TaskContext.with(configure(task, folder), task);
  }

  private OutputFormat<K, V> create(JobContext context) {
    OutputFormat<K, V> created = format.get();
    ReflectionUtils.setConf(created, context.getConfiguration());
    return created;
  }

  @Override
  public Writer<Map.Entry<? extends K, ? extends V>> open(TaskContext task, @Nullable Path folder)
      throws IOException, InterruptedException {
    TaskAttemptContext context = own(task, folder);
    RecordWriter<K, V> writer = create(context).getRecordWriter(context);
    return new Writer<>(
        pair -> writer.write(pair.getKey(), pair.getValue()),
        () -> {
          try {
            writer.close(context);
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while closing the output.");
          }
        });
  }

  @Override
  public FormatSink<K, V> outputFormat() {
    return this;
  }

  OutputCommitter committer(TaskAttemptContext task, @Nullable Path folder)
      throws IOException, InterruptedException {
    TaskAttemptContext context = own(task, folder);
    return new ConfiguredCommitter(
        create(context).getOutputCommitter(context), context, attempt -> own(attempt, folder));
  }

  void check(JobContext context, @Nullable Path folder) throws IOException, InterruptedException {
    Job job = Job.getInstance(configure(context, folder));
    String seen = job.getConfiguration().get(FileOutputFormat.OUTDIR);
    if (folder != null && !folder.toString().equals(seen)) {
      throw new InvalidJoinException(
          "Hadoop would take the ${...} in the output path for a variable. Choose another path.");
    }
    create(job).checkOutputSpecs(job);
  }
}
