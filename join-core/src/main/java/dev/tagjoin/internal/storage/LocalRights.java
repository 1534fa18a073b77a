package dev.tagjoin.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.message.Display;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * The rights of files on a local disk. Java cannot see POSIX ACLs, so {@code ls} finds them and
 * {@code cp} copies them. Both come with the system, unlike {@code setfacl}.
 */
final class LocalRights implements RightsAccess {
  private static final int MODE_BITS = 07777;
  private static final int PATHS_PER_CALL = 200;
  private static final Pattern HAS_ACL = Pattern.compile("(?m)^\\S{10}\\+");

  @Override
  public State read(Path path) throws IOException {
    Map<String, Object> found = Files.readAttributes(local(path), "unix:isDirectory,mode,uid,gid");
    return new State(
        Boolean.TRUE.equals(found.get("isDirectory")),
        (Integer) requireNonNull(found.get("mode")) & MODE_BITS,
        String.valueOf(found.get("uid")),
        String.valueOf(found.get("gid")));
  }

  @Override
  public boolean mayWrite(Path path) {
    return Files.isWritable(local(path));
  }

  @Override
  public void setMode(Path path, int mode) throws IOException {
    Files.setAttribute(local(path), "unix:mode", mode);
  }

  @Override
  public boolean trySetGroup(Path path, String group) throws IOException {
    return trySet(path, "unix:gid", group);
  }

  @Override
  public boolean trySetOwner(Path path, String owner) throws IOException {
    return trySet(path, "unix:uid", owner);
  }

  private static boolean trySet(Path path, String attribute, String id) throws IOException {
    try {
      Files.setAttribute(local(path), attribute, Integer.valueOf(id));
      return true;
    } catch (FileSystemException notPermitted) {
      return false;
    }
  }

  // A folder's ACL is left to Rights.createFolderLike, since cp would copy its entries too.
  @Override
  public void copyAcls(Map<Path, Path> models) throws IOException {
    List<Map.Entry<Path, Path>> files =
        models.entrySet().stream()
            .filter(pair -> isFile(pair.getKey()) && isFile(pair.getValue()))
            .toList();
    if (anyHasAcl(files.stream().flatMap(pair -> Stream.of(pair.getKey(), pair.getValue())))) {
      Parallel.map(
          files,
          pair ->
              run(
                  List.of("cp", "--attributes-only", "--preserve=mode"),
                  List.of(pair.getValue(), pair.getKey())));
    }
  }

  @Override
  public boolean canCopyFolderAcls(List<Path> folders, Path trial) throws IOException {
    return !anyHasAcl(Stream.concat(folders.stream(), Stream.of(trial)));
  }

  private boolean anyHasAcl(Stream<Path> paths) throws IOException {
    return countAcls(paths.distinct().toList()) > 0;
  }

  @Override
  public int countAcls(List<Path> paths) throws IOException {
    return Parallel.map(
            Lists.partition(paths, PATHS_PER_CALL),
            some -> HAS_ACL.matcher(run(List.of("ls", "-dLnq"), some)).results().count())
        .stream()
        .mapToInt(Long::intValue)
        .sum();
  }

  // The paths are absolute and reach no shell, so none can be taken for an option or a command.
  private static String run(List<String> command, List<Path> paths)
      throws IOException, InterruptedException {
    ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(command)).redirectErrorStream(true);
    paths.forEach(path -> builder.command().add(local(path).toString()));
    Process process = builder.start();
    process.getOutputStream().close();
    try (InputStream out = process.getInputStream()) {
      String said = new String(out.readAllBytes(), UTF_8);
      if (process.waitFor() != 0) {
        throw new IOException(
            "cannot keep the access control lists of the output: "
                + Display.plain(Display.clip(said.strip())));
      }
      return said;
    }
  }

  private static boolean isFile(Path path) {
    return Storage.localFile(path).isFile();
  }

  private static java.nio.file.Path local(Path path) {
    return Storage.localFile(path).toPath();
  }
}
