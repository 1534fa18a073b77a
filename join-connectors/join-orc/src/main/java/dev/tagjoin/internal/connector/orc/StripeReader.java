package dev.tagjoin.internal.connector.orc;

import com.google.common.primitives.Ints;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Type;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  private final StreamSource source;
  private final OrcFooter file;
  private final OrcProto.StripeFooter footer;
  private final Map<Name, Extent> extents = new HashMap<>();
  private final Map<Integer, ColumnReader> readers = new HashMap<>();
  private final Map<Integer, OrcProto.RowIndex> indexes = new HashMap<>();
  private final int readAhead;

  StripeReader(StreamSource source, OrcFooter file, OrcProto.StripeInformation stripe, int columns)
      throws IOException {
    this.source = source;
    this.file = file;
    readAhead =
        Ints.constrainToRange(
            READ_AHEAD / (STREAMS_PER_COLUMN * columns + 1), LEAST_READ, MOST_READ);
    long end = stripe.getOffset() + stripe.getIndexLength() + stripe.getDataLength();
    footer =
        OrcProto.StripeFooter.parseFrom(
            source.stream(end, stripe.getFooterLength(), MOST_READ).readAll());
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
    boolean hasNulls = extents.containsKey(new Name(id, Kind.PRESENT));
    ColumnReader reader =
        new ColumnReader(
            hasNulls ? new ByteRuns(stream(id, Kind.PRESENT)) : null, decoder(id, type));
    readers.put(id, reader);
    return reader;
  }

  /** Moves all that were opened to the start of a row group. */
  void seek(int group) throws IOException {
    for (Map.Entry<Integer, ColumnReader> reader : readers.entrySet()) {
      OrcProto.RowIndex index = indexes.get(reader.getKey());
      if (index == null) {
        index = index(reader.getKey());
        indexes.put(reader.getKey(), index);
      }
      // Some writers give no index to a struct, which needs none unless it has nulls.
      List<Long> place =
          index.getEntryCount() == 0 ? List.of() : index.getEntry(group).getPositionsList();
      reader.getValue().seek(place.stream().mapToLong(Long::longValue).iterator());
    }
  }

  private ValueDecoder decoder(int id, Type type) throws IOException {
    OrcProto.Type.Kind kind = file.type(id).getKind();
    return switch (kind) {
      case BOOLEAN, BYTE -> new NumberDecoders.Small(stream(id, Kind.DATA), type);
      case SHORT, INT, LONG, DATE ->
          new NumberDecoders.Integers(
              signed(id, Kind.DATA), kind == OrcProto.Type.Kind.DATE && file.isHybrid());
      case FLOAT, DOUBLE -> new NumberDecoders.Floats(stream(id, Kind.DATA), type.layout());
      case DECIMAL ->
          file.isDecimal64(id)
              // These runs are of the second version, whatever the column's encoding says.
              ? new NumberDecoders.Integers(
                  new IntegerRuns(stream(id, Kind.DATA), IntegerRuns.Sign.SIGNED, 2), false)
              : new NumberDecoders.Decimals(
                  stream(id, Kind.DATA), signed(id, Kind.SECONDARY), type);
      case TIMESTAMP, TIMESTAMP_INSTANT ->
          new TimestampDecoder(
              signed(id, Kind.DATA),
              unsigned(id, Kind.SECONDARY),
              type,
              kind == OrcProto.Type.Kind.TIMESTAMP ? zone() : TimeZone.getTimeZone("UTC"),
              file.isHybrid());
      case STRING, VARCHAR, CHAR, BINARY, GEOMETRY, GEOGRAPHY -> strings(id);
      case LIST, MAP -> new NestedDecoder(parts(id, type), unsigned(id, Kind.LENGTH), null);
      case STRUCT -> new NestedDecoder(parts(id, type), null, null);
      case UNION -> new NestedDecoder(parts(id, type), null, new ByteRuns(stream(id, Kind.DATA)));
    };
  }

  private ValueDecoder strings(int id) throws IOException {
    OrcProto.ColumnEncoding encoding = footer.getColumns(id);
    boolean coded =
        encoding.getKind() == OrcProto.ColumnEncoding.Kind.DICTIONARY
            || encoding.getKind() == OrcProto.ColumnEncoding.Kind.DICTIONARY_V2;
    StringDecoders.Direct direct =
        new StringDecoders.Direct(
            stream(id, coded ? Kind.DICTIONARY_DATA : Kind.DATA),
            unsigned(id, Kind.LENGTH),
            file.type(id).getKind() == OrcProto.Type.Kind.CHAR);
    return coded
        ? new StringDecoders.Coded(
            unsigned(id, Kind.DATA), direct, OrcStream.toCount(encoding.getDictionarySize()))
        : direct;
  }

  private List<ColumnReader> parts(int id, Type type) throws IOException {
    List<ColumnReader> parts = new ArrayList<>();
    for (Column part : type.children()) {
      parts.add(open(file.type(id).getSubtypes(parts.size()), part.type()));
    }
    return parts;
  }

  private IntegerRuns signed(int id, Kind kind) throws IOException {
    return new IntegerRuns(stream(id, kind), IntegerRuns.Sign.SIGNED, runVersion(id));
  }

  private IntegerRuns unsigned(int id, Kind kind) throws IOException {
    return new IntegerRuns(stream(id, kind), IntegerRuns.Sign.UNSIGNED, runVersion(id));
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
    return source.stream(extent.offset(), extent.length(), readAhead);
  }
}
