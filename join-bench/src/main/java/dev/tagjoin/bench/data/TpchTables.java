package dev.tagjoin.bench.data;

import static org.apache.parquet.format.Type.DOUBLE;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Tables of TPC-H. */
record TpchTables(List<String> names) implements Generator {
  static final TpchTables TWO = new TpchTables(List.of("lineitem", "orders"));
  static final TpchTables SIX =
      new TpchTables(List.of("lineitem", "orders", "customer", "nation", "part", "supplier"));

  @Override
  public List<Relation> relations() {
    return names.stream().map(TpchTables::relation).toList();
  }

  @Override
  public void generate(double scale, List<? extends RowSink> sinks) throws IOException {
    for (int i = 0; i < names.size(); i++) {
      for (TpchEntity entity : TpchTable.getTable(names.get(i)).createGenerator(scale, 1, 1)) {
        String line = entity.toLine();
        // The generator ends every row with a delimiter, which would read as one more column.
        sinks.get(i).add(line.substring(0, line.length() - 1));
      }
    }
  }

  private static Relation relation(String name) {
    Map<String, String> types = new LinkedHashMap<>();
    for (TpchColumn<?> column : TpchTable.getTable(name).getColumns()) {
      types.put(
          column.getColumnName(),
          switch (column.getType().getBase()) {
            case IDENTIFIER -> "BIGINT";
            case DOUBLE -> "DECIMAL(15, 2)";
            case INTEGER, DATE, VARCHAR -> column.getType().getBase().name();
          });
    }
    return new Relation(name, List.copyOf(types.keySet()), types);
  }
}
