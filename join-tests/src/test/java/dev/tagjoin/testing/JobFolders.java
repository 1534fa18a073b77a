package dev.tagjoin.testing;

import java.io.IOException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;

/** Notes the names of the folders that jobs commit, which tells a test what jobs have run. */
public final class JobFolders extends PathOutputCommitterFactory {
  private static final Set<String> NAMES = ConcurrentHashMap.newKeySet();

  /** Returns the set that will hold the names from all later jobs with these settings. */
  public static Set<String> watch(Configuration conf) {
    conf.set(COMMITTER_FACTORY_CLASS, JobFolders.class.getName());
    NAMES.clear();
    return NAMES;
  }

  @Override
  public PathOutputCommitter createOutputCommitter(Path folder, TaskAttemptContext task)
      throws IOException {
    NAMES.add(folder.getName());
    return super.createOutputCommitter(folder, task);
  }
}
