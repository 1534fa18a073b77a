package dev.tagjoin.bench.run;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder of one run, deleted after it. */
record Scratch(Path folder) implements Closeable {
  /** Not under the results: a space in the path would break Hadoop's local shuffle. */
  static Scratch create() throws IOException {
    return new Scratch(Files.createTempDirectory("tagjoin-bench"));
  }

  Path output() {
    return folder.resolve("output");
  }

  Path report() {
    return folder.resolve("report.json");
  }

  @Override
  public void close() throws IOException {
    MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
  }
}
