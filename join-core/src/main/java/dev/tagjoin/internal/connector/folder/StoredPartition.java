package dev.tagjoin.internal.connector.folder;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.connector.scan.BatchReader;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.connector.scan.Scan;
import dev.tagjoin.internal.connector.scan.StoredPart;
import dev.tagjoin.internal.connector.scan.TableListing;
import dev.tagjoin.internal.connector.scan.TablePart;
import dev.tagjoin.internal.connector.scan.TableSplit;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.Census;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.ColumnNames;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.type.Casts;
import dev.tagjoin.internal.type.Column;
import dev.tagjoin.internal.type.Operand;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.Widening;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A column that a table's folders name and that its files store too. */
public final class StoredPartition {
  private static final long CHUNK_BYTES = 64 << 20;

  private StoredPartition() {}

  /**
   * Returns the column as the files declare it; null if none has it. The folder's value is the one
   * that is read, so this refuses files that hold another, which would be lost.
   */
  public static @Nullable Column of(InputTable table, int column) throws IOException {
    RunContext run = table.run();
    String name = table.columns().get(column);
    List<TablePart> parts =
        table.listing().parts().stream().filter(part -> positionIn(part, name) >= 0).toList();
    if (parts.isEmpty()) {
      return null;
    }
    Type type = Type.NULL;
    boolean nullable = parts.size() < table.listing().parts().size();
    for (TablePart part : parts) {
      Column own = part.stored().schema().columns().get(positionIn(part, name));
      type = type == null ? null : Widening.common(type, own.type());
      nullable |= own.nullable();
    }
    Operand folders = table.operand(column).withNullTokens(List.of());
    Census<Boolean> census = (chunk, own) -> agrees((TableSplit) chunk, column, folders, own);
    try {
      List<Chunk> chunks = new TableListing(table.listing().paths(), parts).chunks(CHUNK_BYTES);
      if (type == null
          || run.take(census, chunks, table.listing().paths(), Boolean.class).contains(false)) {
        throw StoredForm.refusal(
            "its files hold other values in " + Display.quoted(name) + " than their folders name");
      }
    } catch (BadRow bad) {
      throw bad.toError(table.name(), "", run.conf());
    }
    return new Column(name, type, nullable);
  }

  static int positionIn(TablePart part, String name) {
    return ColumnNames.named(part.stored().schema().names(), name).stream().findFirst().orElse(-1);
  }

  private static boolean agrees(TableSplit task, int column, Operand folders, Configuration conf)
      throws IOException {
    StoredPart file = task.part().stored();
    int position = positionIn(task.part(), folders.name());
    Type type = file.schema().type(position);
    byte[] value = task.part().constants().get(column);
    ByteBuilder expected = new ByteBuilder();
    if (value != null && !Casts.tryApply(Casts.of(folders, type), Slice.of(value), expected)) {
      return false;
    }
    boolean takesNull = value == null || (value.length == 0 && type.equals(Type.TEXT));
    try (BatchReader reader =
        file.read(task.range(), new Scan(List.of(position), Scan.RangeTest.ANY), conf)) {
      return reader.visitCells(
          (index, cell) ->
              cell == null
                  ? takesNull
                  : value != null && cell.sameBytes(expected.array(), 0, expected.length()));
    }
  }
}
