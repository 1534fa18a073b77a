package dev.tagjoin.internal.storage;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Reads and sets the rights of files on one kind of file system. */
interface RightsAccess {
  /**
   * The rights of a file or a folder, without its ACL.
   *
   * @param mode the bits that {@code chmod} takes
   */
  record State(boolean isFolder, int mode, String owner, String group) {}

  static RightsAccess of(Path path, Configuration conf) throws IOException {
    return Storage.isLocal(path) ? new LocalRights() : new HdfsRights(Storage.of(path, conf));
  }

  State read(Path path) throws IOException;

  boolean mayWrite(Path path) throws IOException;

  void setMode(Path path, int mode) throws IOException;

  /** Returns false if this user may not give that group. */
  boolean trySetGroup(Path path, String group) throws IOException;

  /** Returns false if this user may not give files away. */
  boolean trySetOwner(Path path, String owner) throws IOException;

  /** Counts the files or folders among these that have an ACL. */
  int countAcls(List<Path> paths) throws IOException;

  /** Gives each key the ACL of its value, or takes its own away if that has none. */
  void copyAcls(Map<Path, Path> models) throws IOException;

  /**
   * Returns whether {@link #copyAcls} could make a new folder beside {@code trial} like each of
   * these.
   */
  boolean canCopyFolderAcls(List<Path> folders, Path trial) throws IOException;
}
