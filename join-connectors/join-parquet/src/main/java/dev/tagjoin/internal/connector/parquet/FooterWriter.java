package dev.tagjoin.internal.connector.parquet;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.tagjoin.internal.bytes.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Gathers a file's row groups, already in their stored form, and writes its footer. */
final class FooterWriter {
  /** Readers distrust the statistics of a writer whose name lacks this form. */
  private static final String WRITER = "tagjoin version 1";

  private static final String ZONED_WRITER =
      WriterCalendar.ZONED_WRITER + "-" + WRITER + ".0.0 (build n/a)";

  private final SchemaWriter schema;
  private final @Nullable String avroSchema;
  private final @Nullable KeptEntries kept;
  private final ByteBuilder groups = new ByteBuilder();
  private int groupCount;
  private long rows;

  FooterWriter(SchemaWriter schema, ParquetWriterFactory factory) {
    this.schema = schema;
    avroSchema = factory.avroSchema();
    kept = factory.kept() == null ? null : factory.kept().entries();
  }

  void add(RowGroup group) {
    group.write(schema.leaves, groups);
    groupCount++;
    rows += group.rows();
  }

  long rows() {
    return rows;
  }

  void writeTo(OutputStream out) throws IOException {
    FileMetaData footer = new FileMetaData(1, schema.elements, rows, List.of());
    // So far the footer ends with a byte for the empty list of row groups, and one for the struct's
    // end.
    int listAt = serialize(footer).length() - 2;
    describe(footer);
    ByteBuilder rest = serialize(footer);
    ByteBuilder head = new ByteBuilder();
    head.write(rest.array(), 0, listAt);
    ThriftWriter.listHeader(ThriftReader.STRUCT, groupCount, head);
    rest.writeInt(head.length() + groups.length() + rest.length() - listAt - 1);
    rest.write(Footer.MAGIC.getBytes(US_ASCII));
    out.write(head.array(), 0, head.length());
    out.write(groups.array(), 0, groups.length());
    out.write(rest.array(), listAt + 1, rest.length() - listAt - 1);
  }

  private void describe(FileMetaData footer) {
    footer.setCreated_by(schema.hasZonedInt96() ? ZONED_WRITER : WRITER);
    footer.setColumn_orders(
        Collections.nCopies(schema.leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    Map<String, @Nullable String> keys = new LinkedHashMap<>();
    if (avroSchema != null) {
      keys.put(KeptEntries.AVRO, avroSchema);
      keys.put("writer.model.name", "avro");
    }
    WriterCalendar.describe(schema, keys);
    if (SparkSchema.isNeeded(schema)) {
      keys.put(SparkSchema.KEY, SparkSchema.write(schema));
    }
    if (ArrowSchema.isNeeded(schema)) {
      keys.put(ArrowSchema.KEY, ArrowSchema.write(schema.columns));
    }
    Map<String, @Nullable String> all = kept == null ? keys : kept.forFile(keys, rows);
    // A zone that was kept from Hive would shift the times that are not stored in it.
    if (schema.hiveZone() == null && schema.leaves.stream().anyMatch(SchemaWriter.Leaf::isInt96)) {
      all.remove(HiveZone.ZONE_KEY);
    }
    all.forEach((key, value) -> footer.addToKey_value_metadata(new KeyValue(key).setValue(value)));
  }

  private static ByteBuilder serialize(FileMetaData footer) throws IOException {
    ByteBuilder bytes = new ByteBuilder();
    Util.writeFileMetaData(footer, bytes);
    return bytes;
  }
}
