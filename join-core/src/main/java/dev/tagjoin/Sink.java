package dev.tagjoin;

import dev.tagjoin.internal.base.spec.Destination;
import dev.tagjoin.internal.data.files.Compression;
import dev.tagjoin.internal.data.files.InputFile;
import dev.tagjoin.internal.data.files.LineFile;
import dev.tagjoin.internal.data.objects.AdaptedSink;
import dev.tagjoin.internal.data.objects.FormatSettings;
import dev.tagjoin.internal.data.objects.FormatSink;
import dev.tagjoin.internal.data.objects.LineSink;
import dev.tagjoin.internal.data.objects.RecordSink;
import dev.tagjoin.source.TaskFunction;
import dev.tagjoin.source.TaskSupplier;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.OutputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat;
import org.jspecify.annotations.Nullable;

/**
 * Where a {@link Join} writes. The setters change this object and return it.
 *
 * @param <R> the output record
 */
public final class Sink<R> {
  private final @Nullable Path folder;
  private final @Nullable OutputStream stream;
  private final Maker<R> maker;
  private final List<Consumer<Job>> setups;
  private @Nullable String codec;

  private interface Maker<R> {
    RecordSink<R> make(@Nullable String codecClass, Map<String, String> settings);
  }

  private Sink(
      @Nullable Path folder,
      @Nullable OutputStream stream,
      Maker<R> maker,
      @Nullable String codec,
      List<Consumer<Job>> setups) {
    this.folder = folder;
    this.stream = stream;
    this.maker = maker;
    this.codec = codec;
    this.setups = new ArrayList<>(setups);
  }

  /** Returns a sink of {@code part-*} files with each record's {@code toString} as a UTF-8 line. */
  public static Sink<Object> lines(Path folder) {
    return new Sink<>(folder, null, (codec, settings) -> new LineSink<>(codec), null, List.of());
  }

  /**
   * Returns a sink that copies such lines to a stream once the join has succeeded, and leaves it
   * open.
   */
  public static Sink<Object> lines(OutputStream stream) {
    return new Sink<>(null, stream, (codec, settings) -> new LineSink<>(null), null, List.of());
  }

  /** Returns a sink of SequenceFiles. Make each record with {@code Map.entry}. */
  public static <K extends Writable, V extends Writable>
      Sink<Map.Entry<? extends K, ? extends V>> sequenceFile(
          Path folder, Class<K> keyClass, Class<V> valueClass) {
    return Sink.<K, V>format(folder, SequenceFileOutputFormat::new)
        .configure(
            job -> {
              job.setOutputKeyClass(keyClass);
              job.setOutputValueClass(valueClass);
            });
  }

  /** Returns a sink that writes keys and values into a folder through any file output format. */
  public static <K, V> Sink<Map.Entry<? extends K, ? extends V>> format(
      Path folder, TaskSupplier<? extends OutputFormat<K, V>> format) {
    return ofFormat(folder, format);
  }

  /**
   * Returns a sink for a format that writes no files. Whether a failed join leaves anything behind
   * is then up to the format's committer.
   */
  public static <K, V> Sink<Map.Entry<? extends K, ? extends V>> format(
      TaskSupplier<? extends OutputFormat<K, V>> format) {
    return ofFormat(null, format);
  }

  private static <K, V> Sink<Map.Entry<? extends K, ? extends V>> ofFormat(
      @Nullable Path folder, TaskSupplier<? extends OutputFormat<K, V>> format) {
    return new Sink<>(
        folder,
        null,
        (codec, settings) -> {
          if (codec != null) {
            Compression.requireInHadoop(codec);
            settings.put(FileOutputFormat.COMPRESS, "true");
            settings.put(FileOutputFormat.COMPRESS_CODEC, codec);
            settings.putIfAbsent(FileOutputFormat.COMPRESS_TYPE, "BLOCK");
          }
          return new FormatSink<>(format, settings);
        },
        null,
        List.of());
  }

  /**
   * Compresses by a Hadoop codec such as {@code gzip}. A format with codecs of its own takes them
   * through {@link #configure}.
   */
  public Sink<R> compress(String codecName) {
    codec = codecName;
    return this;
  }

  /**
   * Gives the format its settings. {@code setup} gets an empty job for the format's static setters.
   */
  public Sink<R> configure(Consumer<Job> setup) {
    setups.add(setup);
    return this;
  }

  /** Returns a new sink that converts each record and then writes it as this one does now. */
  public <S> Sink<S> from(TaskFunction<? super S, ? extends R> convert) {
    return new Sink<S>(
        folder,
        stream,
        (codecClass, settings) -> new AdaptedSink<S, R>(convert, maker.make(codecClass, settings)),
        codec,
        setups);
  }

  RecordSink<R> open(Configuration conf) throws IOException {
    RecordSink<R> sink = maker.make(codecClass(conf), FormatSettings.capture(setups, conf));
    Arguments.shippable("the sink", sink);
    return sink;
  }

  Destination destination(Configuration conf) {
    String codecClass = codecClass(conf);
    return new Destination(
        folder,
        stream,
        stream == null
            ? null
            : (parts, out, own) ->
                LineFile.merge(
                    new byte[0], parts.stream().map(InputFile::of).toList(), out, codecClass, own));
  }

  private @Nullable String codecClass(Configuration conf) {
    return codec == null ? null : new Compression(conf).named(codec);
  }
}
