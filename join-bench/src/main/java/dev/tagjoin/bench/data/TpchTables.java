package dev.tagjoin.bench.data;

import dev.tagjoin.bench.data.Generator.RowSink;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/** TPC-H's two largest tables, which join on their first columns. */
public final class TpchTables {
  private TpchTables() {}

  /** Writes {@code lineitem.txt} and {@code orders.txt} in key order, in constant memory. */
  public static void write(double scale, Path folder) throws IOException {
    Files.createDirectories(folder);
    try (Writer lineitem = Files.newBufferedWriter(folder.resolve("lineitem.txt"));
        Writer orders = Files.newBufferedWriter(folder.resolve("orders.txt"))) {
      generate(
          scale, row -> lineitem.append(row).append('\n'), row -> orders.append(row).append('\n'));
    }
  }

  static void generate(double scale, RowSink lineitem, RowSink orders) throws IOException {
    copy(TpchTable.LINE_ITEM.createGenerator(scale, 1, 1), lineitem);
    copy(TpchTable.ORDERS.createGenerator(scale, 1, 1), orders);
  }

  private static void copy(Iterable<? extends TpchEntity> table, RowSink sink) throws IOException {
    for (TpchEntity entity : table) {
      String line = entity.toLine();
      // The generator ends every row with a delimiter, which would read as one more column.
      sink.add(line.substring(0, line.length() - 1));
    }
  }
}
