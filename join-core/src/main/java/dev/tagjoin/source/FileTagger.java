package dev.tagjoin.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.GlobFilter;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Tags records by their file, which is looked at once. */
final class FileTagger<T> implements SourceTagger<T> {
  private static final long serialVersionUID = 1;

  private final boolean byName;
  private List<Path> patterns;
  private transient @Nullable Path lastFile;
  private transient int lastTag;

  FileTagger(List<Path> patterns, boolean byName) {
    this.patterns = patterns;
    this.byName = byName;
  }

  @Override
  public void configure(Configuration conf) {
    if (byName) {
      return;
    }
    List<Path> qualified = new ArrayList<>();
    for (Path pattern : patterns) {
      try {
        qualified.add(pattern.getFileSystem(conf).makeQualified(pattern));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    patterns = qualified;
  }

  @Override
  public int tag(T record, Path file) throws IOException {
    if (!file.equals(lastFile)) {
      lastTag = UNKNOWN;
      for (int tag = patterns.size() - 1; tag >= 0; tag--) {
        if (byName ? nameFits(patterns.get(tag), file) : holds(patterns.get(tag), file)) {
          lastTag = tag;
        }
      }
      lastFile = file;
    }
    return lastTag;
  }

  private static boolean holds(Path input, @Nullable Path file) throws IOException {
    return file != null && (fits(input, file) || holds(input, file.getParent()));
  }

  private static boolean fits(Path pattern, Path path) throws IOException {
    if (pattern.isRoot() || path.isRoot()) {
      return pattern.equals(path);
    }
    return nameFits(pattern, path) && fits(pattern.getParent(), path.getParent());
  }

  private static boolean nameFits(Path pattern, Path path) throws IOException {
    return pattern.getName().equals(path.getName())
        || new GlobFilter(pattern.getName()).accept(path);
  }
}
