package dev.tagjoin.internal.connector.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/**
 * What a footer says of one stored column in one row group. The numbers of its fields are those of
 * {@code parquet.thrift}.
 */
final class ColumnChunk {
  /** Longer bounds are not worth their memory. */
  static final int MAX_BOUND = 1024;

  /** A size beyond this ratio is more likely damage than data. */
  private static final int MAX_RATIO = 256;

  /** False if the pages are encrypted or in another file. */
  boolean readable = true;

  int physicalType;
  int codec;

  /** Nulls count too. */
  long values;

  long plainSize;
  long storedSize;
  long dataOffset;

  /** Zero without a dictionary. Some writers leave it out and give its place as the data's. */
  long dictionaryOffset;

  /** How many data pages hold ids, and how many values. Both are zero if the writer did not say. */
  int idPages;

  int valuePages;
  @Nullable Statistics statistics;

  long start() {
    return dictionaryOffset > 0 ? Math.min(dictionaryOffset, dataOffset) : dataOffset;
  }

  /** About what a reader holds of it: the dictionary and the largest page. */
  long readMemory() {
    long total = Math.min(plainSize, storedSize * MAX_RATIO);
    double storedShare = (double) (dataOffset - start()) / (double) Math.max(1, storedSize);
    long dictionary = (long) (Math.min(1, storedShare) * (double) total);
    // Pages of values are the larger ones, and the last page is a partial one.
    int pages = valuePages > 0 ? valuePages : idPages;
    return 2 * dictionary + (total - dictionary) / Math.max(1, pages - 1);
  }

  static ColumnChunk read(ThriftReader in) throws IOException {
    ColumnChunk chunk = new ColumnChunk();
    for (int id = in.nextField(0); id != ThriftReader.END; id = in.nextField(id)) {
      if (id == 3) {
        chunk.readMetadata(in);
      } else {
        chunk.readable &= id != 1 && id != 8;
        in.skip();
      }
    }
    return chunk;
  }

  private void readMetadata(ThriftReader in) throws IOException {
    for (int id = in.nextField(0); id != ThriftReader.END; id = in.nextField(id)) {
      switch (id) {
        case 1 -> physicalType = in.readInt();
        case 4 -> codec = in.readInt();
        case 5 -> values = in.readLong();
        case 6 -> plainSize = in.readLong();
        case 7 -> storedSize = in.readLong();
        case 9 -> dataOffset = in.readLong();
        case 11 -> dictionaryOffset = in.readLong();
        case 12 -> statistics = readStatistics(in);
        case 13 -> {
          for (int left = in.readList(); left > 0; left--) {
            readPageCount(in);
          }
        }
        default -> in.skip();
      }
    }
  }

  private static Statistics readStatistics(ThriftReader in) throws IOException {
    Statistics stats = new Statistics();
    for (int id = in.nextField(0); id != ThriftReader.END; id = in.nextField(id)) {
      switch (id) {
        case 1 -> stats.setMax(in.readBinary(MAX_BOUND));
        case 2 -> stats.setMin(in.readBinary(MAX_BOUND));
        case 3 -> stats.setNull_count(in.readLong());
        case 5 -> stats.setMax_value(in.readBinary(MAX_BOUND));
        case 6 -> stats.setMin_value(in.readBinary(MAX_BOUND));
        case 9 -> stats.setNan_count(in.readLong());
        default -> in.skip();
      }
    }
    return stats;
  }

  private void readPageCount(ThriftReader in) throws IOException {
    PageType type = null;
    Encoding encoding = null;
    int count = 0;
    for (int id = in.nextField(0); id != ThriftReader.END; id = in.nextField(id)) {
      switch (id) {
        case 1 -> type = PageType.findByValue(in.readInt());
        case 2 -> encoding = Encoding.findByValue(in.readInt());
        case 3 -> count = in.readInt();
        default -> in.skip();
      }
    }
    if (type != PageType.DICTIONARY_PAGE) {
      boolean ids = encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
      idPages += ids ? count : 0;
      valuePages += ids ? 0 : count;
    }
  }

  /** Describes a chunk that {@link LeafWriter} wrote. */
  void write(List<String> path, ThriftWriter chunk) {
    ThriftWriter out = chunk.putLong(2, 0).struct(3).putInt(1, physicalType);
    out.list(2, ThriftReader.I32, idPages > 0 ? 3 : 2);
    out.element(Encoding.PLAIN.getValue());
    out.element(Encoding.RLE.getValue());
    if (idPages > 0) {
      out.element(Encoding.RLE_DICTIONARY.getValue());
    }
    out.list(3, ThriftReader.BINARY, path.size());
    path.forEach(name -> out.element(name.getBytes(UTF_8)));
    out.putInt(4, codec).putLong(5, values).putLong(6, plainSize).putLong(7, storedSize);
    out.putLong(9, dataOffset);
    if (idPages > 0) {
      out.putLong(11, dictionaryOffset);
    }
    writeStatistics(requireNonNull(statistics), out.struct(12));
    // These counts let readers filter by a dictionary that has all values.
    out.list(13, ThriftReader.STRUCT, 2 * Integer.signum(idPages) + Integer.signum(valuePages));
    writePageCount(PageType.DICTIONARY_PAGE, Encoding.PLAIN, Integer.signum(idPages), out);
    writePageCount(PageType.DATA_PAGE, Encoding.RLE_DICTIONARY, idPages, out);
    writePageCount(PageType.DATA_PAGE, Encoding.PLAIN, valuePages, out);
    out.end();
    chunk.end();
  }

  private static void writeStatistics(Statistics stats, ThriftWriter out) {
    out.putLong(3, stats.null_count);
    if (stats.isSetMin_value()) {
      out.putBinary(5, stats.getMax_value()).putBinary(6, stats.getMin_value());
    }
    if (stats.isSetNan_count()) {
      out.putLong(9, stats.nan_count);
    }
    out.end();
  }

  private static void writePageCount(PageType type, Encoding encoding, int n, ThriftWriter list) {
    if (n > 0) {
      list.structElement()
          .putInt(1, type.getValue())
          .putInt(2, encoding.getValue())
          .putInt(3, n)
          .end();
    }
  }
}
