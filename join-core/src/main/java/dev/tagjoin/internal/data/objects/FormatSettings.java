package dev.tagjoin.internal.data.objects;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Job;

/** Captures what a format's static setters put into a job. */
public final class FormatSettings {
  private FormatSettings() {}

  public static Map<String, String> capture(List<Consumer<Job>> setups) throws IOException {
    Job job = Job.getInstance(new Configuration(false));
    setups.forEach(setup -> setup.accept(job));
    Map<String, String> settings = new HashMap<>();
    job.getConfiguration().forEach(setting -> settings.put(setting.getKey(), setting.getValue()));
    return settings;
  }
}
