package dev.tagjoin.internal.publish;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.tagjoin.internal.connector.folder.OutputFiles;
import dev.tagjoin.internal.storage.Rights;
import dev.tagjoin.internal.storage.Storage;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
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
  private final ListMultimap<String, Path> partsBelow = ArrayListMultimap.create();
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
        OutputFiles.foldersAbove(List.of(entry.path()))
            .forEach(folder -> partsBelow.put(folder, old.pathOf(entry)));
      }
    }
    newestPart =
        old.parts().stream()
            .max(Comparator.comparingLong(OutputFiles.Entry::modified))
            .map(OutputFiles.Entry::path)
            .orElse("");
  }

  /** A marker follows the old one of its name, and any other file the parts of its folder. */
  Path ofFile(String path) throws IOException {
    return files.contains(path) && Storage.isHidden(path)
        ? old.pathOf(path)
        : ofPartIn(OutputFiles.parentOf(path));
  }

  /**
   * A part may hold the rows of any old part below the nearest folder that has some, so it follows
   * the least readable of them. In a new partition it follows the partition that was written last,
   * unless the owner has prepared its folder with other rights.
   */
  Path ofPartIn(String own) throws IOException {
    String newest = OutputFiles.parentOf(newestPart);
    boolean isPrepared =
        folders.contains(own)
            && !partsBelow.containsKey(own)
            && !Rights.areEqual(old.pathOf(own), old.pathOf(newest), conf);
    if (isPrepared || partsBelow.isEmpty()) {
      return old.pathOf(isPrepared ? own : "");
    }
    String nearest = own;
    while (!partsBelow.containsKey(nearest)) {
      nearest = OutputFiles.parentOf(nearest);
    }
    String folder = nearest.isEmpty() && !own.isEmpty() ? newest : nearest;
    Path model = chosen.get(folder);
    if (model == null) {
      model = Rights.leastReadable(partsBelow.get(folder), conf);
      chosen.put(folder, model);
    }
    return model;
  }

  /**
   * A folder follows the old one of its name, or else the newest part's folder of its depth. Within
   * another partition than that part's, it follows that partition.
   */
  Path ofFolder(String path) {
    String model = path;
    if (!folders.contains(path)) {
      String parent = OutputFiles.parentOf(path);
      while (!folders.contains(parent)) {
        parent = OutputFiles.parentOf(parent);
      }
      model =
          parent.isEmpty() || newestPart.startsWith(parent + "/")
              ? OutputFiles.parentOf(newestPart)
              : parent;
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
