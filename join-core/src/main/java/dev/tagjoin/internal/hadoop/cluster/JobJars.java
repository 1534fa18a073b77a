package dev.tagjoin.internal.hadoop.cluster;

import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.internal.task.TaskSpec;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipFile;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.Job;

/** Ships the jars that hold this library and the user's functions to a cluster. */
final class JobJars {
  private static final String LIBRARIES = "tmpjars";

  private JobJars() {}

  static void add(Job job, TaskSpec spec) throws IOException {
    Set<Class<?>> classes = new LinkedHashSet<>(List.of(JobJars.class));
    classes.addAll(Shipping.classesIn(spec));
    Set<String> jars = new LinkedHashSet<>();
    for (Class<?> type : classes) {
      JobConf probe = new JobConf(false);
      if (type.getClassLoader() != null
          && !type.isArray()
          && !type.getName().startsWith("org.apache.hadoop.")) {
        probe.setJarByClass(type);
      }
      Stream.ofNullable(probe.getJar()).forEach(jars::add);
    }
    Configuration conf = job.getConfiguration();
    Set<String> libraries = new LinkedHashSet<>(conf.getTrimmedStringCollection(LIBRARIES));
    for (String jar : bundlesFirst(jars)) {
      String name = new File(jar).getName();
      if (libraries.stream().anyMatch(library -> new Path(library).getName().equals(name))) {
        continue;
      }
      if (job.getJar() == null) {
        job.setJar(jar);
      } else if (!new Path(job.getJar()).getName().equals(name)) {
        libraries.add(new File(jar).toURI().toString());
      }
    }
    if (!libraries.isEmpty()) {
      conf.set(LIBRARIES, String.join(",", libraries));
    }
  }

  // The first becomes the job's jar, the only one whose lib folder reaches a task's class path.
  private static List<String> bundlesFirst(Set<String> jars) throws IOException {
    List<String> ordered = new ArrayList<>();
    for (String jar : jars) {
      try (ZipFile zip = new ZipFile(jar)) {
        boolean isBundle = zip.stream().anyMatch(entry -> entry.getName().startsWith("lib/"));
        ordered.add(isBundle ? 0 : ordered.size(), jar);
      }
    }
    return ordered;
  }
}
