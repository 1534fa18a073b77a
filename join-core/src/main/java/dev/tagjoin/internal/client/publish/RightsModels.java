package dev.tagjoin.internal.client.publish;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tagjoin.internal.files.Rights;
import dev.tagjoin.internal.files.Storage;
import dev.tagjoin.internal.scan.OutputFiles;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Chooses, for each new file and folder of an output, the old one whose rights it takes. Paths are
 * given from the output's folder.
 */
final class RightsModels {
  private final OutputFiles old;
  private final Configuration conf;
  private final Set<String> folders;
  private final Set<String> files = new HashSet<>();
  private final ListMultimap<String, Path> partsByFolder = ArrayListMultimap.create();
  private final Map<String, Path> chosen = new HashMap<>();
  private final String newestPart;

  RightsModels(OutputFiles old, Configuration conf) {
    this.old = old;
    this.conf = conf;
    folders = old.folders();
    for (OutputFiles.Entry entry : old.entries()) {
      if (entry.kind() == OutputFiles.Kind.FILE) {
        files.add(entry.path());
      }
      if (entry.isPart()) {
        partsByFolder.put(OutputFiles.parentOf(entry.path()), old.pathOf(entry));
      }
    }
    newestPart =
        old.parts().stream()
            .max(Comparator.comparingLong(OutputFiles.Entry::modified))
            .map(OutputFiles.Entry::path)
            .orElse("");
  }

  /**
   * A marker follows the old one of its name. A part may hold the rows of any old part of its
   * folder, so it follows the least readable of them. In a new folder it follows the folder that
   * was written last, and in an empty output the output's own folder.
   */
  Path ofFile(String path) throws IOException {
    if (files.contains(path) && Storage.isHidden(path)) {
      return Storage.child(old.root(), path);
    }
    String own = OutputFiles.parentOf(path);
    String folder = partsByFolder.containsKey(own) ? own : OutputFiles.parentOf(newestPart);
    if (!partsByFolder.containsKey(folder)) {
      return old.root();
    }
    Path model = chosen.get(folder);
    if (model == null) {
      model = Rights.leastReadable(partsByFolder.get(folder), conf);
      chosen.put(folder, model);
    }
    return model;
  }

  /** A folder follows the old one of its name, or else the newest part's folder of its depth. */
  Path ofFolder(String path) {
    String model = path;
    if (!folders.contains(path)) {
      model = OutputFiles.parentOf(newestPart);
      while (depthOf(model) > depthOf(path)) {
        model = OutputFiles.parentOf(model);
      }
    }
    return old.pathOf(model);
  }

  private static int depthOf(String path) {
    return path.isEmpty() ? 0 : 1 + CharMatcher.is('/').countIn(path);
  }
}
