package dev.tagjoin.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** A test's temporary folder. */
public final class Workspace {
  private final File root;
  private int names;

  public Workspace(File root) {
    this.root = root;
  }

  /** A path that does not exist yet. */
  public Path fresh() {
    return path("path" + ++names);
  }

  public Path path(String name) {
    return new Path(null, null, new File(root, name).getPath());
  }

  public Path file(String content) {
    return file("file" + ++names + ".csv", content);
  }

  public Path file(String name, String content) {
    return file(name, content.getBytes(UTF_8));
  }

  public Path file(String name, byte[] content) {
    File file = new File(root, name);
    try {
      Files.createDirectories(file.toPath().getParent());
      Files.write(file.toPath(), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return path(name);
  }

  public static File local(Path path) {
    return new File(path.toUri().getPath());
  }

  public static String read(Path file) {
    return read(local(file));
  }

  private static String read(File file) {
    try {
      return Files.readString(file.toPath());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The names in a folder, hidden ones included; none if it does not exist. */
  public static List<String> names(Path folder) {
    return Arrays.stream(requireNonNullElse(local(folder).list(), new String[0])).sorted().toList();
  }

  /** The lines of a folder's parts, each without its first {@code headerLines}. */
  public static List<String> lines(Path folder, int headerLines) {
    return names(folder).stream()
        .filter(name -> name.startsWith("part-"))
        .flatMap(name -> read(new File(local(folder), name)).lines().skip(headerLines))
        .toList();
  }
}
