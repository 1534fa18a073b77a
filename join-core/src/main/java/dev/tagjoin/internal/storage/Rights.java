package dev.tagjoin.internal.storage;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.jspecify.annotations.Nullable;

/**
 * Gives new files and folders the mode, group, access control list (ACL) and owner of old ones. An
 * object store has none of these, and is left alone.
 */
public final class Rights {
  private static final int GROUP = 0070;
  private static final int GROUP_READS = 0040;
  private static final int OTHERS_READ = 0004;
  private static final int ALL_READ = 0444;
  private static final int ALL_READ_AND_WRITE = 0666;
  private static final int OWNER = 0700;
  private static final int STICKY = 01000;

  private Rights() {}

  /**
   * Gives each key the rights of its value, the model. The owner is copied only where this user may
   * give files away.
   *
   * @throws InvalidJoinException if this user may not give a group that decides who can read
   */
  public static void copy(Map<Path, Path> models, Configuration conf) throws IOException {
    if (models.isEmpty() || !existAt(models.keySet().iterator().next(), conf)) {
      return;
    }
    List<Path> targets = List.copyOf(models.keySet());
    RightsAccess access = RightsAccess.of(targets.get(0), conf);
    access.copyAcls(models);
    Parallel.map(targets, target -> give(target, requireNonNull(models.get(target)), access));
  }

  /** Creates a folder with the rights of another, in a parent that exists. */
  public static void createFolderLike(Path folder, Path model, Configuration conf)
      throws IOException {
    if (!existAt(folder, conf)) {
      Storage.of(folder, conf).mkdirs(folder);
      return;
    }
    if (Storage.isLocal(folder)) {
      // Java reaches the ACL of a folder only by this copy, which takes none of its entries.
      Files.copy(
          Storage.localFile(model).toPath(),
          Storage.localFile(folder).toPath(),
          StandardCopyOption.COPY_ATTRIBUTES);
    } else {
      Storage.of(folder, conf).mkdirs(folder);
    }
    copy(Map.of(folder, model), conf);
    // An owner may seal finished partitions, but this one has yet to get its files.
    RightsAccess access = RightsAccess.of(folder, conf);
    int mode = access.read(folder).mode();
    if ((mode & OWNER) != OWNER) {
      access.setMode(folder, mode | OWNER);
    }
  }

  /** Creates a folder that only its owner can enter. It still hands down its parent's group. */
  public static void createPrivateFolder(Path folder, Configuration conf) throws IOException {
    if (Storage.isLocal(folder) && Storage.IS_POSIX) {
      Files.createDirectory(
          Storage.localFile(folder).toPath(),
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Storage.of(folder, conf).mkdirs(folder, new FsPermission((short) OWNER));
    }
  }

  /** How much of old folders' rights a new folder can be given. */
  public enum Reach {
    /** Not even their groups. */
    NOTHING,
    /** Their groups, but not every owner or ACL. */
    GROUPS,
    ALL
  }

  /** Tries on the empty folder {@code trial} what new folders beside it could take from these. */
  public static Reach reach(List<Path> folders, Path trial, Configuration conf) throws IOException {
    if (!existAt(trial, conf)) {
      return Reach.ALL;
    }
    RightsAccess access = RightsAccess.of(trial, conf);
    RightsAccess.State own = access.read(trial);
    boolean reachesAll = access.canCopyFolderAcls(folders, trial);
    for (RightsAccess.State wanted : Set.copyOf(Parallel.map(folders, access::read))) {
      if (!wanted.group().equals(own.group()) && !access.trySetGroup(trial, wanted.group())) {
        return Reach.NOTHING;
      }
      reachesAll &= wanted.owner().equals(own.owner()) || access.trySetOwner(trial, wanted.owner());
    }
    return reachesAll ? Reach.ALL : Reach.GROUPS;
  }

  /** Returns whether two files or folders have the same mode, owner and group. */
  public static boolean areEqual(Path one, Path other, Configuration conf) throws IOException {
    if (!existAt(one, conf)) {
      return true;
    }
    RightsAccess access = RightsAccess.of(one, conf);
    return access.read(one).equals(access.read(other));
  }

  /**
   * Returns the folder of the first group of files in which even the {@linkplain #leastReadable
   * least readable} may be read by somebody who may not read another. Null if there is no such
   * group.
   */
  public static @Nullable Path findMixedReaders(Collection<List<Path>> groups, Configuration conf)
      throws IOException {
    List<List<Path>> several = groups.stream().filter(files -> files.size() > 1).toList();
    if (several.isEmpty() || !existAt(several.get(0).get(0), conf)) {
      return null;
    }
    RightsAccess access = RightsAccess.of(several.get(0).get(0), conf);
    boolean hasAcls = access.countAcls(several.stream().flatMap(List::stream).toList()) > 0;
    for (List<Path> files : several) {
      int acls = hasAcls ? access.countAcls(files) : 0;
      RightsAccess.State model = access.read(leastReadable(files, conf));
      if ((acls > 0 && acls < files.size())
          || Parallel.map(files, access::read).stream().anyMatch(file -> opensTo(model, file))) {
        return files.get(0).getParent();
      }
    }
    return null;
  }

  private static boolean opensTo(RightsAccess.State model, RightsAccess.State file) {
    boolean keepsGroup = (file.mode() & GROUP_READS) != 0 && file.group().equals(model.group());
    return (file.mode() & OTHERS_READ) == 0
        && ((model.mode() & OTHERS_READ) != 0
            || ((model.mode() & GROUP_READS) != 0 && !keepsGroup));
  }

  /** Returns the file that the fewest kinds of user may read, and of several such the first. */
  public static Path leastReadable(List<Path> files, Configuration conf) throws IOException {
    if (files.size() == 1 || !existAt(files.get(0), conf)) {
      return files.get(0);
    }
    RightsAccess access = RightsAccess.of(files.get(0), conf);
    List<Integer> readers =
        Parallel.map(files, file -> Integer.bitCount(access.read(file).mode() & ALL_READ));
    return files.get(readers.indexOf(Collections.min(readers)));
  }

  /**
   * Returns whether this user may delete these files of one folder. An object store cannot tell.
   */
  public static boolean mayDelete(List<Path> files, Configuration conf) throws IOException {
    Path folder = files.get(0).getParent();
    if (!existAt(folder, conf)) {
      return true;
    }
    RightsAccess access = RightsAccess.of(folder, conf);
    // In a sticky folder, only the owner of the folder or of a file may delete that file.
    return access.mayWrite(folder)
        && ((access.read(folder).mode() & STICKY) == 0
            || owns(folder, access)
            || !Parallel.map(files, file -> owns(file, access)).contains(false));
  }

  // Only the owner and the superuser may set a group, even the one that the file has.
  private static boolean owns(Path path, RightsAccess access) throws IOException {
    return access.trySetGroup(path, access.read(path).group());
  }

  private static boolean existAt(Path path, Configuration conf) throws IOException {
    return Storage.isLocal(path) ? Storage.IS_POSIX : Storage.hasRealFolders(path, conf);
  }

  private static Path give(Path target, Path model, RightsAccess access) throws IOException {
    RightsAccess.State own = access.read(target);
    RightsAccess.State wanted = access.read(model);
    int mode = modeFor(own, wanted);
    // With an ACL the mode's group bits are a mask for its named users, who need no group.
    if (!own.group().equals(wanted.group())
        && !access.trySetGroup(target, wanted.group())
        && access.countAcls(List.of(model)) == 0) {
      if (((mode & GROUP_READS) == 0) != ((mode & OTHERS_READ) == 0)) {
        throw Arguments.invalid(
            "%t belongs to a group that this user may not give to new files, so other"
                + " people than before could read them. Nothing was changed. Run as a member of"
                + " that group, or change the output's group.",
            model);
      }
      // The group that the file has instead gets no more than everybody does.
      mode &= ~GROUP | (mode << 3);
    }
    if (mode != own.mode()) {
      access.setMode(target, mode);
    }
    if (!own.owner().equals(wanted.owner())) {
      access.trySetOwner(target, wanted.owner());
    }
    return target;
  }

  private static int modeFor(RightsAccess.State own, RightsAccess.State model) {
    if (own.isFolder() == model.isFolder()) {
      return model.mode();
    }
    // A folder that replaces a file may be entered by the file's readers. The first file of a
    // folder is as it was created, less what the folder denies.
    return own.isFolder()
        ? OWNER | model.mode() | (model.mode() & ALL_READ) >> 2
        : own.mode() & model.mode() & ALL_READ_AND_WRITE;
  }
}
