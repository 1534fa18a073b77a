package dev.tagjoin.internal.publish;

import com.google.common.base.Ascii;
import com.google.common.base.Strings;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.result.InvalidJoinException;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Refuses outputs that would destroy something. */
public final class Targets {
  private static final Pattern AUTHORITY = Pattern.compile("(?s)(?:(.*)@)?(.+?)?(?::(\\d+))?");

  private Targets() {}

  /** Checks resolved outputs against the inputs and against each other. */
  public static void checkApart(List<Path> outputs, List<Listing> listings, Configuration conf)
      throws IOException {
    for (int i = 0; i < outputs.size(); i++) {
      Path output = outputs.get(i);
      for (Path other : outputs.subList(0, i)) {
        refuseOverlap(output, other, "the output");
      }
      for (Listing listing : listings) {
        for (Path input : listing.paths()) {
          refuseOverlap(output, input, "the input");
          refuseOverlap(output, Storage.resolve(input, conf), "the input");
        }
      }
      if (output.isRoot()
          || holds(output, Storage.resolve(Storage.of(output, conf).getWorkingDirectory(), conf))) {
        throw Arguments.invalid(
            "The output %t would replace the working folder. Name a new folder.", output);
      }
      File local = Storage.localFile(output);
      if (Storage.isLocal(output) && local.exists() && !local.isFile() && !local.isDirectory()) {
        throw Arguments.invalid(
            "The output %t is a pipe or a device. Write to a stream, or to standard"
                + " output, instead.",
            output);
      }
    }
  }

  /** Keeps one output file from replacing a whole folder. */
  public static void refuseFolder(@Nullable Path file, Configuration conf) throws IOException {
    if (file != null && Storage.isFolder(file, conf)) {
      throw Arguments.invalid(
          "The output %t is to be one file, but is a folder. Remove the folder, or name"
              + " another file.",
          Storage.resolve(file, conf));
    }
  }

  private static void refuseOverlap(Path output, Path other, String role) {
    if (holds(output, other) || holds(other, output)) {
      throw Arguments.invalid(
          "The output %t overlaps %s %t. Write it somewhere else.", output, role, other);
    }
  }

  static boolean holds(Path folder, Path path) {
    URI outer = folder.toUri();
    URI inner = path.toUri();
    boolean sameStore =
        protocol(outer).equals(protocol(inner))
            && mayBeOne(outer.getAuthority(), inner.getAuthority());
    return sameStore && withSlash(inner.getPath()).startsWith(withSlash(outer.getPath()));
  }

  // A store is the same with TLS, as in abfss, and through each of the S3 connectors.
  private static String protocol(URI uri) {
    return Ascii.toLowerCase(uri.getScheme()).replaceFirst("^(abfs|wasb)s$|^(s3)[an]$", "$1$2");
  }

  // An authority may leave out its container or user, its host, or its port.
  private static boolean mayBeOne(@Nullable String one, @Nullable String other) {
    java.util.regex.Matcher first = AUTHORITY.matcher(Strings.nullToEmpty(one));
    java.util.regex.Matcher second = AUTHORITY.matcher(Strings.nullToEmpty(other));
    return first.matches()
        && second.matches()
        && IntStream.rangeClosed(1, first.groupCount())
            .allMatch(
                part ->
                    first.group(part) == null
                        || second.group(part) == null
                        || first.group(part).equalsIgnoreCase(second.group(part)));
  }

  private static String withSlash(String path) {
    return path.endsWith("/") ? path : path + "/";
  }

  public static InvalidJoinException exists(Path output) {
    return Arguments.invalid(
        "The output %t exists already. Replace it with %s, or name another.",
        output, Setting.OVERWRITE);
  }

  static InvalidJoinException closed(Path output, Path folder) {
    return Arguments.invalid(
        "Cannot create %t: there is no folder that may be written at %t", output, folder);
  }
}
