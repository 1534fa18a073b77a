package dev.tagjoin.internal.client.plan;

import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;

/** Tells the user's Hadoop settings from Hadoop's defaults, so that the user's always win. */
public final class HadoopSettings {
  private HadoopSettings() {}

  public static boolean isUsers(Configuration conf, String name) {
    String[] origins = conf.getPropertySources(name);
    return conf.getRaw(name) != null
        && (origins == null
            || Arrays.stream(origins).noneMatch(origin -> origin.endsWith("-default.xml")));
  }

  /** Sets a value unless the user has. */
  public static void suggest(Configuration conf, String name, Object value) {
    if (!isUsers(conf, name)) {
      conf.set(name, value.toString());
    }
  }
}
