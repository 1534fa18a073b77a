package dev.tagjoin.internal.connector.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Doubles;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.connector.format.FieldIds;
import dev.tagjoin.internal.connector.format.SparkTypes;
import dev.tagjoin.internal.storage.InputFile;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.TypeDescription;

/** What the end of an open ORC file says about it, with the source of its streams. */
record OrcFooter(StreamSource source, OrcProto.PostScript script, OrcProto.Footer content)
    implements Closeable {
  /** A block's header counts its bytes in 23 bits. */
  private static final int MAX_BLOCK = 1 << 23;

  private static final int USUAL_BLOCK = 256 << 10;
  private static final int MAX_SCRIPT = 255;
  private static final String MAGIC = "ORC";
  private static final String FIELD_ID = "iceberg.id";

  private static OrcProto.PostScript scriptOf(FSDataInputStream in, InputFile file)
      throws IOException {
    byte[] tail = new byte[(int) Math.min(file.size(), MAX_SCRIPT + 1)];
    in.seek(file.size() - tail.length);
    in.readFully(tail);
    int length = tail[tail.length - 1] & 0xFF;
    if (length == 0 || length >= tail.length) {
      throw new EOFException("it has no footer");
    }
    OrcProto.PostScript script =
        OrcProto.PostScript.parseFrom(
            Arrays.copyOfRange(tail, tail.length - 1 - length, tail.length - 1));
    byte[] head = new byte[MAGIC.length()];
    // The earliest files have the magic only at their start.
    if (!script.hasMagic()) {
      in.readFully(0, head);
    }
    if (!MAGIC.equals(script.hasMagic() ? script.getMagic() : new String(head, UTF_8))
        || Long.compareUnsigned(script.getCompressionBlockSize(), MAX_BLOCK) > 0) {
      throw new IOException("it has no footer");
    }
    if (script.getVersionCount() > 0 && script.getVersion(0) > 0 && !isBeforeTwo(script)) {
      throw file.damaged("it is in an unknown version of ORC. Write it as version 0.12.", null);
    }
    return script;
  }

  private static boolean isBeforeTwo(OrcProto.PostScript script) {
    OrcFile.Version layout = OrcFile.Version.UNSTABLE_PRE_2_0;
    return script.getVersionList().equals(List.of(layout.getMajor(), layout.getMinor()));
  }

  /**
   * The layout before 2.0 stores short decimals as runs of whole numbers, in their type's scale.
   */
  boolean isDecimal64(int id) {
    return isBeforeTwo(script)
        && type(id).hasPrecision()
        && type(id).getPrecision() <= TypeDescription.MAX_DECIMAL64_PRECISION;
  }

  /** Reads the footer, which then owns {@code in}. After a failure the caller still does. */
  static OrcFooter read(FSDataInputStream in, InputFile file) throws IOException {
    OrcProto.PostScript script = scriptOf(in, file);
    StreamSource source = new StreamSource(in, file.size(), codecOf(script), blockSize(script));
    byte[] scriptLength = new byte[1];
    source.read(file.size() - 1, scriptLength, 0, 1);
    long start = file.size() - 1 - (scriptLength[0] & 0xFF) - script.getFooterLength();
    OrcProto.Footer content =
        OrcProto.Footer.parseFrom(
            source.stream(start, script.getFooterLength(), USUAL_BLOCK).readAll());
    long rows = 0;
    long free = 0;
    for (OrcProto.StripeInformation stripe : content.getStripesList()) {
      if (stripe.getOffset() < free
          || stripe.getNumberOfRows() < 0
          || (stripe.getIndexLength() | stripe.getDataLength() | stripe.getFooterLength()) < 0
          || lengthOf(stripe) > start - stripe.getOffset()) {
        throw new IOException("a stripe lies outside its place");
      }
      free = stripe.getOffset() + lengthOf(stripe);
      rows += stripe.getNumberOfRows();
    }
    if (rows != content.getNumberOfRows() || content.getRowIndexStride() < 0) {
      throw new IOException("its stripes do not hold its rows");
    }
    return new OrcFooter(source, script, content);
  }

  static CompressionKind codecOf(OrcProto.PostScript script) {
    return CompressionKind.valueOf(script.getCompression().name());
  }

  static int blockSize(OrcProto.PostScript script) {
    return script.hasCompressionBlockSize() ? (int) script.getCompressionBlockSize() : USUAL_BLOCK;
  }

  static long lengthOf(OrcProto.StripeInformation stripe) {
    return stripe.getIndexLength() + stripe.getDataLength() + stripe.getFooterLength();
  }

  OrcProto.Type type(int id) {
    return content.getTypes(id);
  }

  /** Returns an attribute of a type, or the empty string if the type lacks it. */
  String attribute(int id, String key) {
    return type(id).getAttributesList().stream()
        .filter(attribute -> attribute.getKey().equals(key))
        .map(OrcProto.StringPair::getValue)
        .findFirst()
        .orElse("");
  }

  FieldIds fieldIds(int id) {
    return FieldIds.of(
        Ints.tryParse(attribute(id, FIELD_ID)),
        type(id).getSubtypesList().stream().map(this::fieldIds).toList());
  }

  /** The id of a column's type. Those of its parts follow it. */
  int idOf(int column) {
    return type(0).getSubtypes(column);
  }

  /** The id after those of a column's parts. */
  int endOf(int column) {
    return column + 1 < type(0).getSubtypesCount() ? idOf(column + 1) : content.getTypesCount();
  }

  /** Of the writers that name no calendar, only Java's counts Julian days before 1582. */
  boolean isHybrid() {
    // Iceberg stores proleptic days, and leaves the library's default in the footer.
    if (content.getTypesCount() > 1 && !attribute(1, FIELD_ID).isEmpty()) {
      return false;
    }
    return content.hasCalendar()
        ? content.getCalendar() == OrcProto.CalendarKind.JULIAN_GREGORIAN
        : writer() == OrcFile.WriterImplementation.ORC_JAVA;
  }

  boolean isOfSpark() {
    return content.getMetadataList().stream()
        .anyMatch(item -> item.getName().equals(SparkTypes.VERSION));
  }

  /** Early versions of Java's writer stored wrong bounds, and of others nothing is known. */
  boolean hasTrustedStatistics() {
    return switch (writer()) {
      case ORC_JAVA -> script.getWriterVersion() >= OrcFile.WriterVersion.ORC_517.getId();
      case ORC_CPP, PRESTO, TRINO -> true;
      default -> false;
    };
  }

  private OrcFile.WriterImplementation writer() {
    return OrcFile.WriterImplementation.from(content.getWriter());
  }

  int rowGroupsOf(OrcProto.StripeInformation stripe) throws IOException {
    if (content.getRowIndexStride() == 0 || stripe.getIndexLength() == 0) {
      return 1;
    }
    return OrcStream.toCount(
        Math.max(0, stripe.getNumberOfRows() - 1) / content.getRowIndexStride() + 1);
  }

  /** About the bytes that a column's vectors take for each row. */
  long bytesPerRow(int column) {
    double bytes = 0;
    for (int id = idOf(column); id < Math.min(endOf(column), content.getStatisticsCount()); id++) {
      OrcProto.ColumnStatistics known = content.getStatistics(id);
      bytes += (double) known.getNumberOfValues() * Long.BYTES;
      bytes +=
          (double) (known.getStringStatistics().getSum() + known.getBinaryStatistics().getSum());
    }
    return (long)
        Doubles.constrainToRange(
            bytes / Math.max(1, content.getNumberOfRows()), Long.BYTES, Integer.MAX_VALUE);
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}
