package dev.tagjoin.internal.planner;

import java.util.Arrays;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Tells the user's Hadoop settings from Hadoop's defaults, so that the user's always win. */
public final class HadoopSettings {
  private static final Set<String> DEFAULTS =
      Set.of(
          "core-default.xml",
          "hdfs-default.xml",
          "hdfs-rbf-default.xml",
          "mapred-default.xml",
          "yarn-default.xml");
  private static final Pattern SITE = Pattern.compile("(.*/)?(core|hdfs|mapred|yarn)-site\\.xml");

  private HadoopSettings() {}

  public static boolean isUsers(Configuration conf, String name) {
    return conf.getRaw(name) != null && !comesFrom(DEFAULTS::contains, conf, name);
  }

  /** Returns whether the value was given for this job, and not for the whole site. */
  static boolean isJobs(Configuration conf, String name) {
    return isUsers(conf, name) && !comesFrom(SITE.asMatchPredicate(), conf, name);
  }

  private static boolean comesFrom(Predicate<String> files, Configuration conf, String name) {
    String[] origins = conf.getPropertySources(name);
    return origins != null && Arrays.stream(origins).anyMatch(files);
  }

  /** Sets a value unless the user has. */
  public static void suggest(Configuration conf, String name, Object value) {
    if (!isUsers(conf, name)) {
      conf.set(name, value.toString());
    }
  }
}
