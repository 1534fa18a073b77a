package dev.tagjoin.internal.object;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.security.Credentials;

/**
 * Captures what a format puts into a job. Its settings stay its own. Credentials and files for the
 * distributed cache work only as the job's, so they go to the run's configuration.
 */
public final class FormatSettings {
  private static final String UNTOUCHED = "before the format";
  private static final List<String> SHIPPED_FILES =
      List.of(
          "mapreduce.job.cache.files",
          "mapreduce.job.cache.archives",
          "mapreduce.job.classpath.files",
          "mapreduce.job.classpath.archives",
          "tmpfiles",
          "tmparchives",
          "tmpjars");

  private final Job job;
  private final Credentials before;

  /** Starts to watch a job with these settings. */
  FormatSettings(Configuration conf, Credentials credentials) throws IOException {
    JobConf copy = new JobConf(false);
    copy.setClassLoader(conf.getClassLoader());
    for (Map.Entry<String, String> setting : conf) {
      if (!Configuration.isDeprecated(setting.getKey())) {
        copy.set(setting.getKey(), setting.getValue(), UNTOUCHED);
      }
    }
    before = credentials;
    copy.setCredentials(new Credentials(credentials));
    job = Job.getInstance(copy);
  }

  /** Runs a format's static setters, and returns the settings that they made. */
  public static Map<String, String> capture(List<Consumer<Job>> setups, Configuration runConf)
      throws IOException {
    if (setups.isEmpty()) {
      return new HashMap<>();
    }
    FormatSettings watched = new FormatSettings(runConf, credentialsOf(runConf));
    setups.forEach(setup -> setup.accept(watched.job));
    return watched.harvest(runConf);
  }

  static Credentials credentialsOf(Configuration conf) {
    return conf instanceof JobConf jobConf ? jobConf.getCredentials() : new Credentials();
  }

  Job job() {
    return job;
  }

  /**
   * Returns the settings made since the start, and gives the run the credentials and files added.
   */
  Map<String, String> harvest(Configuration runConf) {
    Configuration conf = job.getConfiguration();
    Map<String, String> made = new HashMap<>();
    for (Map.Entry<String, String> setting : conf) {
      String name = setting.getKey();
      if (SHIPPED_FILES.contains(name)) {
        Set<String> files = new LinkedHashSet<>(runConf.getTrimmedStringCollection(name));
        files.addAll(conf.getTrimmedStringCollection(name));
        runConf.set(name, String.join(",", files));
      } else if (!Arrays.equals(conf.getPropertySources(name), new String[] {UNTOUCHED})) {
        made.put(name, setting.getValue());
      }
    }
    Credentials run = credentialsOf(runConf);
    job.getCredentials().getSecretKeyMap().forEach(run::addSecretKey);
    job.getCredentials()
        .getTokenMap()
        .forEach(
            (alias, token) -> {
              if (!token.equals(before.getToken(alias))) {
                run.addToken(alias, token);
              }
            });
    return made;
  }
}
