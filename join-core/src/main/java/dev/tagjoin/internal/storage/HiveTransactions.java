package dev.tagjoin.internal.storage;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.result.InvalidJoinException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the folders of a transactional Hive table from being read as plain parts. A later folder
 * may replace earlier ones, and only the metastore knows which were committed.
 */
final class HiveTransactions {
  private static final Pattern BASE = Pattern.compile("base_()(\\d{7})(_v\\d+)?");
  private static final Pattern DELTA =
      Pattern.compile("(?:delete_)?delta_(\\d{7})_(\\d{7})(_\\d+)?(_v\\d+)?");

  private HiveTransactions() {}

  /** A folder with the rows of a range of transactions. */
  private record Writes(Path folder, int first, int last) {
    static @Nullable Writes of(Path folder) {
      return Stream.of(BASE, DELTA)
          .map(pattern -> pattern.matcher(folder.getName()))
          .filter(java.util.regex.Matcher::matches)
          .map(
              name ->
                  new Writes(
                      folder,
                      Integer.parseInt("0" + name.group(1)),
                      Integer.parseInt(name.group(2))))
          .findFirst()
          .orElse(null);
    }

    boolean replaces(Writes other) {
      return first <= other.first && other.last <= last && last - first > other.last - other.first;
    }
  }

  /** Refuses such a folder that was found inside an input. */
  static void refuseFound(Path folder) {
    if (Writes.of(folder) != null) {
      throw refusal(folder.getParent());
    }
  }

  /** The user may name such folders, unless one of them replaces another. */
  static void refuseReplaced(List<Path> roots) {
    Map<Path, List<Writes>> tables =
        roots.stream()
            .map(Writes::of)
            .filter(Objects::nonNull)
            .collect(Collectors.groupingBy(writes -> writes.folder().getParent()));
    tables.forEach(
        (table, all) -> {
          if (all.stream().anyMatch(one -> all.stream().anyMatch(one::replaces))) {
            throw refusal(table);
          }
        });
  }

  private static InvalidJoinException refusal(Path table) {
    return Arguments.invalid(
        "%t is a transactional Hive table. Its folders also keep replaced and aborted"
            + " rows, and only the metastore knows which count. Export its rows, or name the"
            + " newest base_ folder and the committed delta_ folders after it.",
        table);
  }
}
