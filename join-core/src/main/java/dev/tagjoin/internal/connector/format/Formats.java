package dev.tagjoin.internal.connector.format;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.connector.sign.Artifacts;
import dev.tagjoin.internal.connector.sign.FormatSign;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.option.FileFormat;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Tells a table's format, and loads it from its {@link FormatProvider}. */
public final class Formats {
  private static final List<FormatProvider> PROVIDERS =
      ImmutableList.copyOf(
          ServiceLoader.load(FormatProvider.class, Formats.class.getClassLoader()));

  /** What a file is taken for if neither its name nor its content shows a format. */
  public static final FileFormat USUAL = FileFormat.CSV;

  private Formats() {}

  /** Returns a format, or refuses it with the artifact that a program lacks. */
  public static Format load(FileFormat format) {
    String subject = "The format " + Display.name(format);
    String artifact = FormatSign.of(format).artifact();
    try {
      return PROVIDERS.stream()
          .filter(provider -> provider.name() == format)
          .findFirst()
          .orElseThrow(() -> Artifacts.missing(subject, artifact))
          .load();
    } catch (LinkageError e) {
      throw Artifacts.incomplete(subject, artifact, "", e);
    }
  }

  /** Returns the format that a name's suffix stands for, before any codec's, or null. */
  public static @Nullable FileFormat ofName(Path file) {
    List<String> words =
        Lists.reverse(Splitter.on('.').splitToList(file.getName().toLowerCase(Locale.ROOT)));
    for (int index = 0; index < Math.min(2, words.size() - 1); index++) {
      for (FormatSign sign : FormatSign.ALL) {
        if (sign.suffixes().contains(words.get(index))
            && (index == 0 || words.get(0).matches("\\w{2,7}"))) {
          return sign.format();
        }
      }
    }
    return null;
  }

  /**
   * Returns the format of a table's files, by their suffixes or else by the first one's content.
   */
  public static FileFormat of(List<InputFile> files, Configuration conf) throws IOException {
    Map<FileFormat, InputFile> named = new EnumMap<>(FileFormat.class);
    List<InputFile> filled = files.stream().filter(file -> file.size() > 0).toList();
    for (InputFile file : filled.isEmpty() ? files : filled) {
      Optional.ofNullable(ofName(file.path())).ifPresent(format -> named.putIfAbsent(format, file));
    }
    if (named.size() > 1) {
      throw Arguments.invalid(
          "One input has files of several formats, such as %s. Choose some with a glob.",
          named.values().stream().map(InputFile::shown).collect(Collectors.joining(" and ")));
    }
    return !named.isEmpty()
        ? named.keySet().iterator().next()
        : filled.isEmpty() ? USUAL : ofContent(filled.get(0), conf);
  }

  private static FileFormat ofContent(InputFile file, Configuration conf) throws IOException {
    if (file.size() < 8) {
      return USUAL;
    }
    try (FSDataInputStream in = file.openRandom(conf)) {
      String head = new String(in.readNBytes(8), ISO_8859_1);
      in.seek(file.size() - 4);
      String tail = new String(in.readNBytes(4), ISO_8859_1);
      return FormatSign.ALL.stream()
          .filter(sign -> sign.matches(head, tail))
          .map(FormatSign::format)
          .findFirst()
          .orElse(USUAL);
    }
  }
}
