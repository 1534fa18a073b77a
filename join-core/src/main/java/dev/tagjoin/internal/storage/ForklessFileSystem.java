package dev.tagjoin.internal.storage;

import com.google.common.base.Utf8;
import dev.tagjoin.internal.message.Display;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local disk without Hadoop's {@code chmod} and {@code ls} child processes, which cost more
 * than a small join and do not exist on Windows. Files get the user's default permissions.
 */
public class ForklessFileSystem extends RawLocalFileSystem {
  private static final int LONGEST_NAME = 255;

  @Override
  public void setPermission(Path path, FsPermission permission) {}

  // Hadoop's own stream turns a full disk into an Error that names no file.
  @Override
  protected OutputStream createOutputStreamWithMode(
      Path file, boolean append, FsPermission permission) throws IOException {
    return new FileOutputStream(pathToFile(file), append) {
      @Override
      public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
          super.write(bytes, offset, length);
        } catch (IOException e) {
          IOException named =
              new IOException("cannot write " + Display.path(file) + ": " + e.getMessage(), e);
          writeFailed(named);
          throw named;
        }
      }
    };
  }

  /** Hears of a failed write before its caller does. */
  protected void writeFailed(IOException failure) {}

  // One look answers for all attributes, so a folder that goes meanwhile never passes for a file.
  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    BasicFileAttributes found;
    try {
      found = Files.readAttributes(pathToFile(path).toPath(), BasicFileAttributes.class);
    } catch (NoSuchFileException | AccessDeniedException | InvalidPathException e) {
      throw missing(path);
    } catch (IOException e) {
      // Publishing deletes by what exists, so an error of the disk must not pass for an absence.
      throw couldExist(pathToFile(path)) ? e : missing(path);
    }
    String user = System.getProperty("user.name");
    return new FileStatus(
        found.size(),
        found.isDirectory(),
        1,
        getDefaultBlockSize(path),
        found.lastModifiedTime().toMillis(),
        0,
        FsPermission.getDirDefault(),
        user,
        user,
        makeQualified(path));
  }

  // Hadoop's own calls it an error of the disk if the folder goes while it is listed.
  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    List<FileStatus> entries = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> names =
        Files.newDirectoryStream(pathToFile(path).toPath())) {
      for (java.nio.file.Path name : names) {
        Optional.ofNullable(
                Storage.statusOrNull(Storage.child(path, name.getFileName().toString()), this))
            .ifPresent(entries::add);
      }
    } catch (NotDirectoryException e) {
      entries.add(getFileStatus(path));
    } catch (NoSuchFileException | InvalidPathException e) {
      throw missing(path);
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
    return entries.toArray(FileStatus[]::new);
  }

  // Java has no exception of its own for a path below a file, a loop of links or too long a name.
  private static boolean couldExist(File file) {
    File folder = file.getParentFile();
    return (folder == null || folder.isDirectory())
        && !Files.isSymbolicLink(file.toPath())
        && Utf8.encodedLength(file.getName()) <= LONGEST_NAME;
  }

  private static FileNotFoundException missing(Path path) {
    return new FileNotFoundException("File " + path + " does not exist");
  }

  // Hadoop's own falls back to copying, which nests a folder inside an existing one.
  @Override
  public boolean rename(Path from, Path to) throws IOException {
    File target = pathToFile(to);
    if (pathToFile(from).renameTo(target)) {
      return true;
    }
    return target.isDirectory() && pathToFile(from).isFile() && super.rename(from, to);
  }
}
