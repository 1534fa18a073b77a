package dev.tagjoin.internal.task;

import java.io.IOException;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Mapper;

/** The mapper of a job without a shuffle, whose steps are all lookups. */
public final class LookupMapper
    extends Mapper<NullWritable, NullWritable, NullWritable, NullWritable> {
  @Override
  public void run(Context context) throws IOException, InterruptedException {
    Task.run(
        context,
        task -> {
          task.output();
          for (Assignment part : task.assignments()) {
            task.read(part, Task.NO_SHUFFLE);
          }
        });
  }
}
