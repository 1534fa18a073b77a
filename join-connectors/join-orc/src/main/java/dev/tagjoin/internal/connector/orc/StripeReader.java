package dev.tagjoin.internal.connector.orc;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Type;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.TimeZone;
import org.apache.orc.OrcProto;
import org.apache.orc.OrcProto.Stream.Kind;

/** Finds the streams of a stripe, and reads the wanted columns from them. */
final class StripeReader {
  /** What the streams of all columns together fetch ahead. */
  static final int READ_AHEAD = 4 << 20;

  private static final int LEAST_READ = 4 << 10;
  private static final int MOST_READ = 256 << 10;
  private static final int STREAMS_PER_COLUMN = 2;

  private record Name(int id, Kind kind) {}

  private record Extent(long offset, long length) {}

  /**
   * A stream, or its decoder, which takes its own numbers from a row group's place in the index.
   */
  private interface Seekable {
    void seek(PrimitiveIterator.OfLong place) throws IOException;
  }

  private final OrcFooter file;
  private final OrcProto.StripeFooter footer;
  private final Map<Name, Extent> extents = new HashMap<>();

  /** A column's streams are opened in the order in which the index lists their places. */
  private final ListMultimap<Integer, Seekable> opened = ArrayListMultimap.create();

  private final Map<Integer, OrcProto.RowIndex> indexes = new HashMap<>();
  private final int readAhead;

  StripeReader(OrcFooter file, OrcProto.StripeInformation stripe, int columns) throws IOException {
    this.file = file;
    readAhead =
        Ints.constrainToRange(
            READ_AHEAD / (STREAMS_PER_COLUMN * columns + 1), LEAST_READ, MOST_READ);
    long end = stripe.getOffset() + stripe.getIndexLength() + stripe.getDataLength();
    footer =
        OrcProto.StripeFooter.parseFrom(
            file.source().stream(end, stripe.getFooterLength(), MOST_READ).readAll());
    long offset = stripe.getOffset();
    for (OrcProto.Stream stream : footer.getStreamsList()) {
      if (stream.hasKind()) {
        extents.put(
            new Name(stream.getColumn(), stream.getKind()), new Extent(offset, stream.getLength()));
      }
      offset += stream.getLength();
    }
    if (offset > end) {
      throw new EOFException("a stream lies outside its stripe");
    }
  }

  OrcProto.RowIndex index(int id) throws IOException {
    return OrcProto.RowIndex.parseFrom(stream(id, Kind.ROW_INDEX).readAll());
  }

  /** The zone in which a plain timestamp was written. */
  TimeZone zone() {
    return TimeZone.getTimeZone(
        footer.getWriterTimezone().isEmpty() ? "UTC" : footer.getWriterTimezone());
  }

  /** Starts to read a column, or a part of one. */
  ColumnReader open(int id, Type type) throws IOException {
    return extents.containsKey(new Name(id, Kind.PRESENT))
        ? new ColumnReader.WithNulls(byteRuns(id, Kind.PRESENT, true), decoder(id, type))
        : decoder(id, type);
  }

  /** Moves every opened stream to the start of a row group. */
  void seek(int group) throws IOException {
    for (int id : opened.keySet()) {
      OrcProto.RowIndex index = indexes.get(id);
      if (index == null) {
        index = index(id);
        indexes.put(id, index);
      }
      PrimitiveIterator.OfLong place =
          index.getEntry(group).getPositionsList().stream().mapToLong(Long::longValue).iterator();
      for (Seekable stream : opened.get(id)) {
        stream.seek(place);
      }
    }
  }

  private ColumnReader decoder(int id, Type type) throws IOException {
    OrcProto.Type.Kind kind = file.type(id).getKind();
    return switch (kind) {
      case BOOLEAN -> NumberDecoders.small(byteRuns(id, Kind.DATA, true), true);
      case BYTE -> NumberDecoders.small(byteRuns(id, Kind.DATA, false), false);
      case SHORT, INT, LONG -> NumberDecoders.integers(signed(id, Kind.DATA), false);
      case DATE -> NumberDecoders.integers(signed(id, Kind.DATA), file.isHybrid());
      case FLOAT, DOUBLE -> NumberDecoders.floats(data(id), type.layout());
      case DECIMAL ->
          file.isDecimal64(id)
              // These runs are of the second version, whatever the column's encoding says.
              ? NumberDecoders.integers(runs(id, Kind.DATA, true, 2), false)
              : new NumberDecoders.Decimals(data(id), signed(id, Kind.SECONDARY), type);
      case TIMESTAMP, TIMESTAMP_INSTANT ->
          new TimestampDecoder(
              signed(id, Kind.DATA),
              unsigned(id, Kind.SECONDARY),
              type,
              kind == OrcProto.Type.Kind.TIMESTAMP ? zone() : TimeZone.getTimeZone("UTC"),
              file.isHybrid());
      case STRING, VARCHAR, CHAR, BINARY, GEOMETRY, GEOGRAPHY ->
          strings(id, kind == OrcProto.Type.Kind.CHAR);
      case LIST, MAP -> new NestedDecoder(parts(id, type), unsigned(id, Kind.LENGTH), null);
      case STRUCT -> new NestedDecoder(parts(id, type), null, null);
      case UNION -> new NestedDecoder(parts(id, type), null, byteRuns(id, Kind.DATA, false));
    };
  }

  private ColumnReader strings(int id, boolean padded) throws IOException {
    OrcProto.ColumnEncoding encoding = footer.getColumns(id);
    if (encoding.getKind() == OrcProto.ColumnEncoding.Kind.DIRECT
        || encoding.getKind() == OrcProto.ColumnEncoding.Kind.DIRECT_V2) {
      return new StringDecoder(data(id), unsigned(id, Kind.LENGTH), padded);
    }
    // A dictionary is read whole, so the index has no place in its two streams.
    IntegerRuns lengths = new IntegerRuns(stream(id, Kind.LENGTH), false, runVersion(id));
    return StringDecoder.coded(
        unsigned(id, Kind.DATA),
        new StringDecoder(stream(id, Kind.DICTIONARY_DATA), lengths, padded),
        OrcStream.toCount(encoding.getDictionarySize()));
  }

  private List<ColumnReader> parts(int id, Type type) throws IOException {
    List<ColumnReader> parts = new ArrayList<>();
    for (Column part : type.children()) {
      parts.add(open(file.type(id).getSubtypes(parts.size()), part.type()));
    }
    return parts;
  }

  private IntegerRuns signed(int id, Kind kind) throws IOException {
    return runs(id, kind, true, runVersion(id));
  }

  private IntegerRuns unsigned(int id, Kind kind) throws IOException {
    return runs(id, kind, false, runVersion(id));
  }

  private IntegerRuns runs(int id, Kind kind, boolean signed, int version) throws IOException {
    IntegerRuns runs = new IntegerRuns(stream(id, kind), signed, version);
    opened.put(id, runs::seek);
    return runs;
  }

  private ByteRuns byteRuns(int id, Kind kind, boolean bits) throws IOException {
    ByteRuns runs = new ByteRuns(stream(id, kind));
    opened.put(id, bits ? runs::seekBit : runs::seekByte);
    return runs;
  }

  private OrcStream data(int id) throws IOException {
    OrcStream data = stream(id, Kind.DATA);
    opened.put(id, data::seek);
    return data;
  }

  private int runVersion(int id) {
    return switch (footer.getColumns(id).getKind()) {
      case DIRECT, DICTIONARY -> 1;
      case DIRECT_V2, DICTIONARY_V2 -> 2;
    };
  }

  /** A writer may leave out a stream that has no bytes. */
  private OrcStream stream(int id, Kind kind) throws IOException {
    Extent extent = extents.getOrDefault(new Name(id, kind), new Extent(0, 0));
    return file.source().stream(extent.offset(), extent.length(), readAhead);
  }
}
