package dev.tagjoin.internal.hadoop.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Strings;
import com.google.common.io.BaseEncoding;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskID;
import org.apache.hadoop.mapreduce.TaskType;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.jspecify.annotations.Nullable;

/**
 * Gives each folder its store's committer. One folder of a run may be <em>deferred</em>: tasks
 * write it in place, and the client commits the job after its checks.
 */
public final class Committers {
  public static final String SUCCESS_SETTING = FileOutputCommitter.SUCCESSFUL_JOB_OUTPUT_DIR_MARKER;
  private static final String DEFERRED = "tagjoin.deferred.folder";
  private static final String MARK = "tagjoin.deferred.mark";

  private Committers() {}

  /** Tells a job to defer a folder, and has its parts' names end in {@code mark}. */
  public static void defer(Path folder, String mark, Configuration conf) {
    conf.set(DEFERRED, encoded(folder));
    conf.set(MARK, mark);
  }

  public static boolean isDeferred(@Nullable Path folder, Configuration conf) {
    return folder != null && encoded(folder).equals(conf.get(DEFERRED));
  }

  // A setting's value is searched for variables.
  private static String encoded(Path folder) {
    return BaseEncoding.base64().encode(folder.toString().getBytes(UTF_8));
  }

  public static OutputCommitter of(@Nullable Path folder, TaskAttemptContext task)
      throws IOException {
    TaskAttemptContext own = contextFor(folder, task);
    return new ConfiguredCommitter(
        PathOutputCommitterFactory.createCommitter(folder, own),
        own,
        attempt -> contextFor(folder, attempt));
  }

  /** Where an attempt writes its files of a folder. */
  public static Path workPath(Path folder, TaskAttemptContext task) throws IOException {
    return PathOutputCommitterFactory.createCommitter(folder, contextFor(folder, task))
        .getWorkPath();
  }

  /** The name of a task's file in a folder, without a suffix. */
  public static String partName(Path folder, TaskAttemptContext attempt) {
    Configuration conf = attempt.getConfiguration();
    return partName(attempt.getTaskAttemptID().getTaskID())
        + (isDeferred(folder, conf) ? conf.get(MARK, "") : "");
  }

  /** How that name starts in every folder. */
  public static String partName(TaskID task) {
    return (task.getTaskType() == TaskType.MAP ? "part-m-" : "part-r-")
        + Strings.padStart(Integer.toString(task.getId()), 5, '0');
  }

  private static TaskAttemptContext contextFor(@Nullable Path folder, TaskAttemptContext task)
      throws IOException {
    if (folder == null || "file".equals(folder.toUri().getScheme())) {
      return task;
    }
    TaskAttemptContext own = TaskContext.with(task.getConfiguration(), task);
    adjust(own.getConfiguration(), folder, task);
    return own;
  }

  /** Changes a copy of a job's settings into those of one folder's committer. */
  public static void adjust(Configuration conf, Path folder, JobContext job) {
    // S3A's staging committers keep their state under this name, and a job has several folders.
    conf.set(
        "fs.s3a.committer.uuid",
        job.getJobID() + "-" + Integer.toHexString(folder.toString().hashCode()));
    conf.set("fs.s3a.committer.staging.conflict-mode", "append");
    if (isDeferred(folder, conf)) {
      // Nothing may appear or go before the client has made its checks.
      conf.setBoolean(SUCCESS_SETTING, false);
      conf.setInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 1);
    }
  }
}
