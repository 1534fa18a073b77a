package dev.tagjoin.internal.connector.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tagjoin.internal.connector.scan.TextOptions;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.storage.Compression;
import dev.tagjoin.internal.storage.InputFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * How a file of text is stored.
 *
 * @param codec the suffix that names it, without its dot; null for plain text
 * @param extension what the name has before that suffix, such as ".csv"; it may be empty
 * @param hasMark whether it starts with a byte order mark
 */
public record TextForm(@Nullable String codec, String extension, boolean hasMark, String lineEnd)
    implements StoredForm, Serializable {
  private static final byte[] MARK = "\uFEFF".getBytes(UTF_8);
  private static final Pattern EXTENSION = Pattern.compile("\\.\\p{Alpha}+$");

  /** Refuses options under which text is read in a way in which it is not written. */
  public static void refuse(List<Setting> options, TextOptions given) {
    for (Setting option : options) {
      StoredForm.refuseOption(
          given.has(option),
          "Text that is read with " + option + " would not be written in the same way");
    }
  }

  /** Returns the form of a new file. */
  public static TextForm plain(String extension) {
    return new TextForm(null, extension, false, "\n");
  }

  /**
   * Looks at the start of a file. With {@code quotesBreaks}, a break between quotes ends no line.
   */
  public static TextForm of(InputFile file, boolean quotesBreaks, Configuration conf)
      throws IOException {
    String codec = new Compression(conf).ofSuffix(file.path());
    String name = file.path().getName();
    int end = codec == null ? name.length() : name.lastIndexOf('.');
    Matcher extension = EXTENSION.matcher(name.substring(0, end));
    try (InputStream stored = file.open(conf);
        InputStream in = new BufferedInputStream(Compression.decompress(stored, codec, conf))) {
      in.mark(MARK.length);
      boolean hasMark = Arrays.equals(in.readNBytes(MARK.length), MARK);
      in.reset();
      return new TextForm(
          codec == null ? null : name.substring(end + 1),
          extension.find() ? extension.group() : "",
          hasMark,
          firstLineEnd(in, quotesBreaks));
    }
  }

  private static String firstLineEnd(InputStream in, boolean quotesBreaks) throws IOException {
    boolean isQuoted = false;
    for (int next = in.read(); next >= 0 && (isQuoted || next != '\n'); next = in.read()) {
      if (next == '\r' && !isQuoted) {
        return in.read() == '\n' ? "\r\n" : "\r";
      }
      isQuoted ^= quotesBreaks && next == '"';
    }
    return "\n";
  }

  /**
   * Returns the class of the codec that was asked for, or else of this form's; null for plain text.
   */
  public @Nullable String codecClass(@Nullable String asked, Configuration conf) {
    String name = asked != null ? asked : codec;
    return name == null ? null : new Compression(conf).named(name);
  }

  /** Returns the bytes that a file starts with. */
  public byte[] start() {
    return hasMark ? MARK.clone() : new byte[0];
  }
}
