package dev.tagjoin.internal.data.files;

import dev.tagjoin.internal.base.wording.Display;
import dev.tagjoin.internal.base.wording.Setting;
import dev.tagjoin.result.InvalidJoinException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.apache.hadoop.util.ReflectionUtils;
import org.jspecify.annotations.Nullable;

/** Hadoop's codecs, found by name or by a file's suffix. */
public final class Compression {
  private final Configuration conf;
  private @Nullable CompressionCodecFactory factory;

  public Compression(Configuration conf) {
    this.conf = conf;
  }

  /** The class of the codec that this file's suffix names, or null. */
  public @Nullable String ofFile(Path file) {
    String name = file.getName().toLowerCase(Locale.ROOT);
    String suffix = name.substring(Math.max(0, name.lastIndexOf('.')));
    if (Set.of(".zip", ".xz", ".7z", ".xlsx", ".xls", ".ods", ".parquet", ".avro", ".orc")
        .contains(suffix)) {
      throw new InvalidJoinException(
          Display.plain(Display.path(file)) + " is not a text file. Unpack it, or save it as CSV.");
    }
    // Loading the codecs takes longer than reading a small table.
    if (!suffix.startsWith(".")
        || Set.of(".csv", ".tsv", ".txt", ".tbl", ".dat").contains(suffix)) {
      return null;
    }
    CompressionCodec codec = factory().getCodec(new Path(null, null, "file" + suffix));
    return codec == null ? null : usable(codec, Display.path(file));
  }

  /** The class of the codec with this name or suffix, such as gzip or gz. */
  public String named(String name) {
    CompressionCodec codec = factory().getCodecByName(name);
    if (codec == null) {
      codec = factory().getCodec(new Path(null, null, "file." + name));
    }
    if (codec == null) {
      throw new InvalidJoinException(
          "There is no codec "
              + Display.quoted(name)
              + ". "
              + Setting.COMPRESS
              + " takes gzip, bzip2, deflate or snappy.");
    }
    return usable(codec, Setting.COMPRESS.to(name));
  }

  public static CompressionCodec create(String className, Configuration conf) throws IOException {
    try {
      return ReflectionUtils.newInstance(
          conf.getClassByName(className).asSubclass(CompressionCodec.class), conf);
    } catch (ClassNotFoundException e) {
      throw new IOException("The codec " + className + " is missing.", e);
    }
  }

  public static OutputStream compress(
      OutputStream out, @Nullable String className, Configuration conf) throws IOException {
    return className == null ? out : create(className, conf).createOutputStream(out);
  }

  private static String usable(CompressionCodec codec, String user) {
    try {
      codec.createOutputStream(OutputStream.nullOutputStream()).close();
      return codec.getClass().getName();
    } catch (IOException | RuntimeException | LinkageError e) {
      throw new InvalidJoinException(
          Display.plain(user)
              + " needs "
              + codec.getClass().getSimpleName()
              + ", whose library is not installed. Use gzip or bzip2.");
    }
  }

  private CompressionCodecFactory factory() {
    if (factory == null) {
      factory = new CompressionCodecFactory(conf);
    }
    return factory;
  }
}
