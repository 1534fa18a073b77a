package dev.tagjoin.internal.connector.parquet;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.bytes.Words;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.LongVector;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForInteger;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.column.values.deltalengthbytearray.DeltaLengthByteArrayValuesWriter;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayWriter;
import org.apache.parquet.column.values.plain.BooleanPlainValuesWriter;
import org.apache.parquet.column.values.plain.PlainValuesWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridValuesWriter;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each decoder reads what parquet-java encoded, in pieces of random sizes. */
class DecoderTest {
  private static final ByteBufferAllocator HEAP = HeapByteBufferAllocator.getInstance();
  private static final int SLAB = 1 << 10;
  private static final int PAGE = 1 << 20;

  private final Random random = new Random(1);

  @Test
  void readsLongsOfEveryWidth() throws IOException {
    for (int bits = 0; bits <= Long.SIZE; bits++) {
      long[] values = numbers(bits);
      for (ValuesWriter writer :
          List.of(
              new PlainValuesWriter(SLAB, PAGE, HEAP),
              new DeltaBinaryPackingValuesWriterForLong(SLAB, PAGE, HEAP),
              new ByteStreamSplitValuesWriter.LongByteStreamSplitValuesWriter(SLAB, PAGE, HEAP))) {
        Arrays.stream(values).forEach(writer::writeLong);
        assertThat(longs(decoder(Type.INT64, writer), values.length)).isEqualTo(values);
      }
    }
  }

  @Test
  void readsIntsOfEveryWidth() throws IOException {
    for (int bits = 0; bits <= Integer.SIZE; bits++) {
      long[] values = Arrays.stream(numbers(bits)).map(value -> (int) value).toArray();
      for (ValuesWriter writer :
          List.of(
              new PlainValuesWriter(SLAB, PAGE, HEAP),
              new DeltaBinaryPackingValuesWriterForInteger(SLAB, PAGE, HEAP),
              new ByteStreamSplitValuesWriter.IntegerByteStreamSplitValuesWriter(
                  SLAB, PAGE, HEAP))) {
        Arrays.stream(values).forEach(value -> writer.writeInteger((int) value));
        assertThat(longs(decoder(Type.INT32, writer), values.length)).isEqualTo(values);
      }
    }
  }

  @Test
  void readsFloatsWithoutExtendingTheirSign() throws IOException {
    ValuesWriter writer = new PlainValuesWriter(SLAB, PAGE, HEAP);
    writer.writeFloat(-1);
    assertThat(longs(decoder(Type.FLOAT, writer), 1)).containsExactly(0xBF80_0000L);
  }

  @Test
  void readsBooleans() throws IOException {
    long[] values = numbers(1);
    for (ValuesWriter writer :
        List.of(
            new BooleanPlainValuesWriter(),
            new RunLengthBitPackingHybridValuesWriter(1, SLAB, PAGE, HEAP))) {
      Arrays.stream(values).forEach(value -> writer.writeBoolean(value == 1));
      assertThat(longs(decoder(Type.BOOLEAN, writer), values.length)).isEqualTo(values);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 129, 1000})
  void readsBytes(int count) throws IOException {
    List<String> values =
        random.ints(count, 0, 300).mapToObj(n -> n < 10 ? "" : "a".repeat(n % 30) + n).toList();
    for (ValuesWriter writer :
        List.of(
            new PlainValuesWriter(SLAB, PAGE, HEAP),
            new DeltaLengthByteArrayValuesWriter(SLAB, PAGE, HEAP),
            new DeltaByteArrayWriter(SLAB, PAGE, HEAP))) {
      values.forEach(value -> writer.writeBytes(Binary.fromString(value)));
      ValueDecoder decoder = decoder(Type.BYTE_ARRAY, writer);
      List<String> read = new ArrayList<>();
      BytesVector piece = new BytesVector().reserve(count);
      while (read.size() < count) {
        int size = pieceSize(count - read.size());
        decoder.read(piece, size);
        IntStream.range(0, size)
            .forEach(i -> read.add(requireNonNull(piece.cell(i, new Slice())).text()));
      }
      assertThat(read).isEqualTo(values);
    }
  }

  @Test
  void readsRunsOfEveryWidth() throws IOException {
    for (int width = 0; width <= Integer.SIZE; width++) {
      int[] values = Arrays.stream(numbers(width)).mapToInt(value -> (int) value).toArray();
      Slice page;
      try (var writer = new RunLengthBitPackingHybridEncoder(width, SLAB, PAGE, HEAP)) {
        for (int value : values) {
          writer.writeInt(value);
        }
        page = page(writer.toBytes().toInputStream().readAllBytes());
      }
      RunDecoder runs = new RunDecoder();
      runs.reset(page.bytes, page.offset, page.end(), width);
      for (int done = 0; done < values.length; ) {
        int[] piece = new int[pieceSize(values.length - done)];
        runs.read(piece, piece.length);
        assertThat(piece).isEqualTo(Arrays.copyOfRange(values, done, done + piece.length));
        done += piece.length;
      }
    }
  }

  @Test
  void theLibraryReadsOurRuns() throws IOException {
    for (int width = 1; width <= RunEncoder.MAX_WIDTH; width++) {
      RunEncoder runs = new RunEncoder(width);
      List<Integer> values = new ArrayList<>();
      for (int step = 0; step < 8; step++) {
        int[] more = Arrays.stream(numbers(width)).mapToInt(value -> (int) value).toArray();
        if (random.nextBoolean()) {
          Arrays.fill(more, more[0]);
          runs.addRepeated(more[0], more.length);
        } else {
          runs.add(more, more.length);
        }
        values.addAll(Ints.asList(more));
      }
      ByteBuilder page = new ByteBuilder();
      runs.drainTo(page);
      var stored =
          new ByteArrayInputStream(page.array(), Integer.BYTES, Words.intAt(page.array(), 0));
      var reader = new RunLengthBitPackingHybridDecoder(width, stored);
      int[] read = new int[values.size()];
      for (int i = 0; i < read.length; i++) {
        read[i] = reader.readInt();
      }
      assertThat(read).isEqualTo(Ints.toArray(values));
      assertThat(stored.available()).isZero();
    }
  }

  /** Random numbers of so many bits, with runs among them. */
  private long[] numbers(int bits) {
    long[] values = new long[1 + random.nextInt(900)];
    for (int at = 0; bits > 0 && at < values.length; ) {
      int end = Math.min(values.length, at + (random.nextInt(30) == 0 ? random.nextInt(40) : 1));
      Arrays.fill(values, at, end, random.nextLong() >>> (Long.SIZE - bits));
      at = end;
    }
    return values;
  }

  private int pieceSize(int left) {
    return Math.min(left, random.nextInt(70));
  }

  private long[] longs(ValueDecoder decoder, int count) {
    long[] values = new long[count];
    LongVector piece = new LongVector(Layout.WHOLE).reserve(count);
    for (int done = 0; done < count; ) {
      int size = pieceSize(count - done);
      decoder.read(piece, size);
      System.arraycopy(piece.values, 0, values, done, size);
      done += size;
    }
    return values;
  }

  private static ValueDecoder decoder(Type type, ValuesWriter writer) throws IOException {
    Slice page = page(writer.getBytes().toInputStream().readAllBytes());
    Encoding encoding = Encoding.valueOf(writer.getEncoding().name());
    return ValueDecoder.of(new SchemaElement("value").setType(type), encoding, page);
  }

  private static Slice page(byte[] values) {
    byte[] page = Bytes.concat(new byte[3], values, new byte[PageReader.SLACK]);
    return new Slice().set(page, 3, values.length);
  }
}
