package dev.tagjoin.internal.connector.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Reads and writes the names of {@code column=value} folders, as Hive and Spark do. */
public final class Partitions {
  private static final String NULL = "__HIVE_DEFAULT_PARTITION__";
  private static final CharMatcher ESCAPED =
      CharMatcher.anyOf("\"#%'*/:=?\\{[]^\u007f").or(CharMatcher.inRange('\0', '\u001f'));
  private static final Pattern ESCAPES = Pattern.compile("(%\\p{XDigit}{2})+");

  private Partitions() {}

  /**
   * A {@code column=value} folder.
   *
   * @param name as it is spelled
   */
  public record Folder(String name, String column, @Nullable String value) {}

  /** Returns the folders between a file and the qualified path or glob that names it. */
  public static List<Folder> above(Path file, List<Path> inputs) {
    List<String> names = namesOf(file);
    int base = 0;
    for (Path input : inputs) {
      List<String> given = namesOf(input);
      int common = 0;
      while (common < Math.min(names.size(), given.size())
          && names.get(common).equals(given.get(common))) {
        common++;
      }
      base = Math.max(base, common);
    }
    List<Folder> folders = new ArrayList<>();
    for (String folder : names.subList(Math.min(base, names.size() - 1), names.size() - 1)) {
      int at = folder.indexOf('=');
      if (at > 0) {
        String value = folder.substring(at + 1);
        folders.add(
            new Folder(
                folder,
                unescape(folder.substring(0, at)),
                value.equals(NULL) ? null : unescape(value)));
      }
    }
    return folders;
  }

  private static List<String> namesOf(Path path) {
    return Splitter.on('/').splitToList(path.toUri().getPath());
  }

  private static String unescape(String name) {
    return ESCAPES
        .matcher(name)
        .replaceAll(
            run ->
                java.util.regex.Matcher.quoteReplacement(
                    new String(HexFormat.of().parseHex(run.group().replace("%", "")), UTF_8)));
  }

  /** Returns the name of a value's folder. */
  public static String folder(String column, @Nullable String value) {
    // A value that spells the name of null must not read back as one.
    String name =
        escape(column)
            + "="
            + (value == null
                ? NULL
                : value.equals(NULL) ? "%5F" + NULL.substring(1) : escape(value));
    // Readers pass over a name such as ".id=1", and Hadoop's committers take "__magic" for theirs.
    return name.replaceAll("^\\.|\\.(?=_COPYING_$)", "%2E").replaceFirst("^_(?=_magic)", "%5F");
  }

  private static String escape(String name) {
    StringBuilder out = new StringBuilder();
    name.chars()
        .forEach(
            c ->
                out.append(
                    ESCAPED.matches((char) c)
                        ? "%" + HexFormat.of().withUpperCase().toHexDigits((byte) c)
                        : (char) c));
    return out.toString();
  }
}
