package dev.tagjoin.internal.object;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.storage.InputFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.serializer.SerializationFactory;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.CombineFileSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;

/** A split of another input format, in its own serialized form. */
final class FormatChunk implements Chunk {
  private static final long serialVersionUID = 1;

  private final Class<? extends InputSplit> type;
  private final byte[] stored;
  private final long size;
  private final String file;
  private final long start;
  private final List<String> hosts;
  private final List<InputFile> files;
  private final Map<String, String> settings;

  /** {@code settings} are those that the format made along with its splits. */
  FormatChunk(
      InputSplit split,
      Map<Path, InputFile> planned,
      Map<String, String> settings,
      Configuration conf)
      throws IOException, InterruptedException {
    this.settings = settings;
    type = split.getClass();
    ByteBuilder bytes = new ByteBuilder();
    var serializer = new SerializationFactory(conf).getSerializer(typeOf(type));
    serializer.open(bytes);
    serializer.serialize(split);
    serializer.close();
    stored = bytes.toByteArray();
    size = Math.max(0, split.getLength());
    file = split instanceof FileSplit part ? Display.path(part.getPath()) : split.toString();
    start = split instanceof FileSplit part ? part.getStart() : 0;
    hosts = List.of(split.getLocations());
    files = pathsOf(split).map(planned::get).filter(Objects::nonNull).distinct().toList();
  }

  private static Stream<Path> pathsOf(InputSplit split) {
    if (split instanceof CombineFileSplit many) {
      return Stream.of(many.getPaths());
    }
    return split instanceof FileSplit part ? Stream.of(part.getPath()) : Stream.empty();
  }

  /** Fails unless its files are still those that the plan saw. */
  void requireUnchanged(Configuration conf) throws IOException {
    for (InputFile input : files) {
      input.requireUnchanged(conf);
    }
  }

  @SuppressWarnings("unchecked") // The serializer gets splits of exactly this class.
  private static Class<InputSplit> typeOf(Class<? extends InputSplit> type) {
    return (Class<InputSplit>) type;
  }

  /** Restores the split, and adds to {@code conf} the settings that were made with it. */
  InputSplit split(Configuration conf) throws IOException {
    settings.forEach(conf::set);
    var deserializer = new SerializationFactory(conf).getDeserializer(typeOf(type));
    deserializer.open(new ByteArrayInputStream(stored));
    return deserializer.deserialize(null);
  }

  @Override
  public long size() {
    return size;
  }

  // A database's split counts rows or nothing, and the user has chosen how many there are.
  @Override
  public boolean needsOwnTask() {
    return !FileSplit.class.isAssignableFrom(type);
  }

  @Override
  public String file() {
    return file;
  }

  @Override
  public String describe(long position, Configuration conf) {
    return "record " + position + (start == 0 ? "" : " of the split at byte " + start);
  }

  @Override
  public List<String> hosts(Configuration conf) {
    return hosts;
  }
}
