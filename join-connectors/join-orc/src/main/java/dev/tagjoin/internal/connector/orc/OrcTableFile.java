package dev.tagjoin.internal.connector.orc;

import com.google.common.math.LongMath;
import com.google.common.primitives.Ints;
import dev.tagjoin.internal.connector.format.FieldIds;
import dev.tagjoin.internal.connector.format.ReadFailures;
import dev.tagjoin.internal.connector.format.TableFile;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.storage.FileRange;
import dev.tagjoin.internal.storage.InputFile;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.TableSchema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.orc.OrcProto;
import org.jspecify.annotations.Nullable;

/**
 * An ORC file whose footer was read.
 *
 * @param groupBytes about what a row group takes; a smaller range may hold the start of none
 * @param columnMemory about what the reader of each column holds
 */
record OrcTableFile(
    InputFile file,
    TableSchema schema,
    FieldIds fieldIds,
    long groupBytes,
    List<Integer> columnMemory)
    implements TableFile {
  private static final List<String> TRANSACTIONAL =
      List.of("operation", "originaltransaction", "bucket", "rowid", "currenttransaction", "row");

  /** A run of integers, and the objects of a column's reader. */
  private static final int READER_BYTES = 12 << 10;

  /** A stream holds a block as it is stored, and a plain one with room to grow. */
  private static final int BLOCKS_PER_COLUMN = 3;

  static @Nullable OrcTableFile inspect(InputFile file, Configuration conf) throws IOException {
    try (FSDataInputStream in = file.openRandom(conf);
        OrcFooter footer = OrcFooter.read(in, file)) {
      return of(file, footer);
    } catch (IOException | RuntimeException e) {
      throw ReadFailures.of(OrcFormat.NAME, new FileRange(file, 0, file.size()), 0, e);
    }
  }

  private static @Nullable OrcTableFile of(InputFile file, OrcFooter footer) throws IOException {
    if (footer.type(0).getKind() != OrcProto.Type.Kind.STRUCT) {
      throw file.damaged("it holds single values, and no rows with columns.", null);
    }
    if (footer.content().getEncryption().getVariantsCount() > 0) {
      throw file.damaged("it has encrypted columns. Export it without encryption first.", null);
    }
    TableSchema schema = OrcTypes.of(footer);
    if (schema.names().stream().map(ColumnNames::fold).toList().equals(TRANSACTIONAL)) {
      throw file.damaged(
          "it holds changes to a transactional Hive table, and not its rows. Export the table"
              + " first.",
          null);
    }
    long groups = 0;
    long stripeRows = 0;
    for (OrcProto.StripeInformation stripe : footer.content().getStripesList()) {
      groups += footer.rowGroupsOf(stripe);
      stripeRows = Math.max(stripeRows, stripe.getNumberOfRows());
    }
    List<Integer> memory = new ArrayList<>();
    for (int column = 0; column < schema.size(); column++) {
      long parts = (long) footer.endOf(column) - footer.idOf(column);
      long plain = LongMath.saturatedMultiply(footer.bytesPerRow(column), stripeRows);
      long blocks = Math.min(plain, parts * OrcFooter.blockSize(footer.script()));
      memory.add(Ints.saturatedCast(parts * READER_BYTES + BLOCKS_PER_COLUMN * blocks));
    }
    return schema.size() == 0
        ? null
        : new OrcTableFile(
            file,
            schema,
            footer.fieldIds(0),
            file.size() / Math.max(1, groups) + 1,
            Ints.asList(Ints.toArray(memory)));
  }

  /** Whether the columns are called {@code _col0}, {@code _col1} and so on. */
  boolean isNameless() {
    return IntStream.range(0, schema.size())
        .allMatch(column -> schema.columns().get(column).name().equals("_col" + column));
  }

  /** With these names for its first columns. */
  OrcTableFile named(List<String> names) {
    List<Column> columns = new ArrayList<>(schema.columns());
    for (int column = 0; column < Math.min(names.size(), columns.size()); column++) {
      columns.set(column, new Column(names.get(column), schema.type(column), true));
    }
    return new OrcTableFile(
        file, new TableSchema(List.copyOf(columns)), fieldIds, groupBytes, columnMemory);
  }

  @Override
  public long readMemory(List<Integer> columns) {
    return Math.min(file.size(), StripeReader.READ_AHEAD)
        + OrcReader.BATCH_BYTES
        + columns.stream().mapToLong(columnMemory::get).sum();
  }

  @Override
  public List<Chunk> chunks(long chunkSize) {
    return FileRange.cut(file, Math.max(chunkSize, groupBytes));
  }

  @Override
  public BatchReader read(Chunk chunk, Scan scan, Configuration conf) throws IOException {
    FSDataInputStream in = file.openRandom(conf);
    try {
      return new OrcReader(OrcFooter.read(in, file), (FileRange) chunk, schema, scan);
    } catch (IOException | RuntimeException e) {
      in.close();
      throw ReadFailures.of(OrcFormat.NAME, (FileRange) chunk, 0, e);
    }
  }

  @Override
  public boolean skipsRows() {
    return true;
  }
}
