package dev.tagjoin.internal.object;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.tagjoin.internal.storage.Compression;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.testing.InWorkspace;
import dev.tagjoin.testing.Workspace;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.Lz4Codec;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.hadoop.util.ReflectionUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file that is cut anywhere is refused, except at the places where its format could end. */
class CutFilesTest extends InWorkspace {
  private static final Configuration CONF = new Configuration();

  private final TaskAttemptContext context = new TaskAttemptContextImpl(CONF, new TaskAttemptID());
  private final Random random = new Random(Long.getLong("seed", 1));

  private byte[] text(int rows) {
    return rows(rows, row -> random.nextInt(1000)).getBytes(UTF_8);
  }

  // Every offset near an edge, and a hundred others.
  private IntStream cuts(int size, Collection<Integer> edges) {
    return IntStream.concat(
            Stream.concat(Stream.of(0, size), edges.stream())
                .flatMapToInt(edge -> IntStream.range(edge - 24, edge + 24)),
            random.ints(100, 1, size))
        .filter(cut -> cut > 0 && cut < size)
        .distinct();
  }

  private interface Packer {
    OutputStream wrap(OutputStream out) throws IOException;
  }

  @ParameterizedTest
  @ValueSource(strings = {"gzip", "bzip2", "zstd", "lz4", "deflate", "snappy"})
  void codecs(String name) throws IOException {
    String codec = new Compression(CONF).named(name);
    assertCutsAreSeen(codec, out -> Compression.compress(out, codec, CONF));
  }

  @Test
  void lz4AsHadoopWritesItAndWithLinkedBlocks() throws IOException {
    String codec = new Compression(CONF).named("lz4");
    assertCutsAreSeen(codec, ReflectionUtils.newInstance(Lz4Codec.class, CONF)::createOutputStream);
    assertCutsAreSeen(
        codec,
        out ->
            new FramedLZ4CompressorOutputStream(
                out,
                new FramedLZ4CompressorOutputStream.Parameters(
                    FramedLZ4CompressorOutputStream.BlockSize.K64, true, false, true)));
  }

  // Two streams in one file, as parallel packers write.
  private void assertCutsAreSeen(String codec, Packer packer) throws IOException {
    ByteArrayOutputStream plain = new ByteArrayOutputStream();
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    List<Integer> ends = new ArrayList<>();
    for (byte[] part : List.of(text(700), text(200))) {
      plain.write(part);
      try (OutputStream out = packer.wrap(packed)) {
        out.write(part);
      }
      ends.add(packed.size());
    }
    byte[] whole = packed.toByteArray();

    assertThat(unpack(whole, codec)).isEqualTo(plain.toByteArray());
    assertThat(
            cuts(whole.length, ends)
                .filter(cut -> passes(() -> unpack(Arrays.copyOf(whole, cut), codec))))
        .containsExactly(ends.get(0));
    assertThat(passes(() -> unpack(plain.toByteArray(), codec))).isFalse();
  }

  private static byte[] unpack(byte[] packed, String codec) throws IOException {
    try (InputStream in = Compression.decompress(new ByteArrayInputStream(packed), codec, CONF)) {
      return in.readAllBytes();
    }
  }

  private static boolean passes(Callable<?> reading) {
    try {
      reading.call();
      return true;
    } catch (IOException refused) {
      return false;
    } catch (Exception e) {
      throw new AssertionError(e);
    }
  }

  @ParameterizedTest
  @EnumSource(SequenceFile.CompressionType.class)
  void sequenceFiles(SequenceFile.CompressionType type) throws Exception {
    Path path = work.fresh();
    Set<Integer> ends = new TreeSet<>();
    List<String> values = new ArrayList<>();
    try (SequenceFile.Writer out =
        SequenceFile.createWriter(
            CONF,
            SequenceFile.Writer.file(path),
            SequenceFile.Writer.keyClass(NullWritable.class),
            SequenceFile.Writer.valueClass(Text.class),
            SequenceFile.Writer.compression(type, new DefaultCodec()))) {
      for (int row = 0; row < 12; row++) {
        ends.add((int) out.getLength());
        values.add(new String(text(3), UTF_8));
        out.append(NullWritable.get(), new Text(values.get(row)));
        ends.add((int) out.getLength());
        if (row % 4 == 3) {
          out.sync();
        }
      }
    }
    byte[] whole = Files.readAllBytes(Workspace.local(path).toPath());

    assertThat(readSplits(whole)).isEqualTo(values);
    assertThat(
            IntStream.range(1, whole.length)
                .filter(cut -> passes(() -> readSplits(Arrays.copyOf(whole, cut)))))
        .isSubsetOf(ends);
  }

  private List<String> readSplits(byte[] content) throws IOException, InterruptedException {
    Path path = Storage.qualify(work.file("cut.seq", content), CONF);

    List<String> values = new ArrayList<>();
    int step = 40 + random.nextInt(400);
    for (int start = 0; start < content.length; start += step) {
      FileSplit split = new FileSplit(path, start, Math.min(step, content.length - start), null);
      try (RecordReader<Object, Text> in =
          new WholeSequenceFiles<Object, Text>().createRecordReader(split, context)) {
        in.initialize(split, context);
        while (in.nextKeyValue()) {
          values.add(in.getCurrentValue().toString());
        }
      }
    }
    return values;
  }
}
