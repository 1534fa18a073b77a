package dev.tagjoin.internal.publish;

import dev.tagjoin.result.JoinException;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Pattern;

/**
 * Names a run's private folders after its process, so that a later run can tell when they are
 * orphans.
 */
final class FolderOwners {
  private static final Pattern NAME =
      Pattern.compile("\\.?tagjoin-(\\p{XDigit}+)-(\\d{1,18})-\\d+");

  private static final Set<String> ABANDONED = ConcurrentHashMap.newKeySet();

  private FolderOwners() {}

  // Containers may share a machine's name and folders, yet not see each other's processes.
  private static String processNamespace() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString();
    } catch (IOException notLinux) {
      return "";
    }
  }

  private static String host() {
    try {
      return Integer.toHexString(
          (InetAddress.getLocalHost().getHostName() + processNamespace()).hashCode());
    } catch (UnknownHostException e) {
      throw new JoinException(
          "Hadoop needs this machine's name to resolve, but: "
              + e.getMessage()
              + "\nAdd the name to the hosts file.",
          e);
    }
  }

  /** Returns a name to be followed by random digits. */
  static String prefix() {
    return "tagjoin-" + host() + "-" + ProcessHandle.current().pid() + "-";
  }

  static String newName() {
    return prefix() + ThreadLocalRandom.current().nextLong(Long.MAX_VALUE);
  }

  /** Removes what has this name. If that fails, it is an orphan although this process lives. */
  static void release(String name, Closeable removal) throws IOException {
    try {
      removal.close();
    } catch (IOException | RuntimeException | Error e) {
      ABANDONED.add(name);
      throw e;
    }
  }

  /**
   * Returns whether the run with this name, which may be hidden, was one of this machine and has
   * ended.
   */
  static boolean isOrphan(String name) {
    java.util.regex.Matcher owner = NAME.matcher(name);
    return owner.matches()
        && owner.group(1).equals(host())
        && (ProcessHandle.of(Long.parseLong(owner.group(2))).isEmpty()
            || ABANDONED.contains(name.startsWith(".") ? name.substring(1) : name));
  }
}
