package dev.tagjoin.internal.publish;

import static java.util.Objects.requireNonNullElse;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.planner.HadoopSettings;
import dev.tagjoin.internal.storage.Storage;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** An embedded run's private folder on the local disk, for the shuffle and for spills. */
public final class Scratch implements Closeable {
  private static final String LOCAL_DIRS = "mapreduce.cluster.local.dir";
  // Hadoop's shuffle breaks on spaces, and its settings on commas and variables.
  private static final Pattern PLAIN = Pattern.compile("[\\w/\\\\:.~-]+");

  private final File folder;
  private final File reachedAs;

  /** Creates the folder and points Hadoop's scratch settings at it. */
  public Scratch(@Nullable Path tmpDir, Configuration conf) throws IOException {
    File base = base(tmpDir, conf);
    try {
      Files.createDirectories(
          base.toPath().toAbsolutePath().normalize().toFile().getCanonicalFile().toPath());
      sweep(base);
      folder =
          Files.createTempDirectory(base.toPath(), FolderOwners.prefix())
              .toFile()
              .getAbsoluteFile();
    } catch (IOException e) {
      throw Arguments.invalid(
          "Cannot create a scratch folder in %t. Name another with %s.", base, Setting.TMP_DIR);
    }
    reachedAs = PLAIN.matcher(folder.getPath()).matches() ? folder : link();
    conf.set(LOCAL_DIRS, new File(reachedAs, "local").getPath());
    conf.set("mapreduce.jobtracker.staging.root.dir", new File(reachedAs, "staging").getPath());
  }

  private static File base(@Nullable Path tmpDir, Configuration conf) {
    if (tmpDir != null) {
      return Storage.localFile(tmpDir);
    }
    return new File(
        Stream.of(LOCAL_DIRS, "hadoop.tmp.dir")
            .filter(name -> HadoopSettings.isUsers(conf, name))
            .flatMap(name -> Arrays.stream(conf.getTrimmedStrings(name)))
            .findFirst()
            .orElse(System.getProperty("java.io.tmpdir")));
  }

  private File link() throws IOException {
    String usual = System.getProperty("java.io.tmpdir");
    File home = new File(PLAIN.matcher(usual).matches() ? usual : "/tmp");
    sweep(home);
    return Files.createSymbolicLink(new File(home, folder.getName()).toPath(), folder.toPath())
        .toFile();
  }

  // Another user's orphans cannot be deleted, and that is no failure.
  private static void sweep(File base) {
    for (File orphan :
        requireNonNullElse(
            base.listFiles((parent, name) -> !name.startsWith(".") && FolderOwners.isOrphan(name)),
            new File[0])) {
      FileUtil.fullyDelete(orphan);
    }
  }

  /** Returns a folder for what the client and the tasks hand each other. */
  public Path work() {
    return Storage.localPath(new File(reachedAs, "work"));
  }

  @Override
  public void close() {
    FileUtil.fullyDelete(folder);
    FileUtil.fullyDelete(reachedAs);
  }
}
