package dev.tagjoin.internal.connector;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.Census;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.type.JsonText;
import dev.tagjoin.internal.type.NullTokens;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.TypeInference;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/** Reads all values of some columns, to find the types that hold them. */
final class ColumnCensus {
  private static final long CHUNK_BYTES = 16 << 20;

  /**
   * The types that were found for each column, by its place among those asked for. One without a
   * value is left out.
   */
  private record Found(Map<Integer, List<Type>> types) implements Serializable {}

  private ColumnCensus() {}

  /** For each text column, the type from which all its values read back unchanged. */
  static List<Type> ofText(
      TableScanner table, TableListing listing, List<Integer> columns, RunContext run)
      throws IOException {
    Map<Integer, List<Type>> common = new HashMap<>();
    for (Found some :
        columns.isEmpty()
            ? List.<Found>of()
            : take((chunk, own) -> inferTypes(table, chunk, columns, own), listing, run)) {
      some.types.forEach(
          (index, types) ->
              common.merge(
                  index,
                  types,
                  (earlier, later) -> earlier.stream().filter(later::contains).toList()));
    }
    return IntStream.range(0, columns.size())
        .mapToObj(
            index -> common.getOrDefault(index, List.of()).stream().findFirst().orElse(Type.TEXT))
        .toList();
  }

  /** The type of a JSON column whose values are all strings, booleans or numbers; else JSON. */
  static Type ofJson(TableScanner table, TableListing listing, int column, RunContext run)
      throws IOException {
    Set<Type> types = new HashSet<>();
    take((chunk, own) -> jsonTypes(table, chunk, column, own), listing, run)
        .forEach(some -> some.types.values().forEach(types::addAll));
    if (types.equals(Set.of(Type.INT, Type.LONG))) {
      return Type.LONG;
    }
    if (types.equals(Set.of(Type.INT, Type.DOUBLE))) {
      return Type.DOUBLE;
    }
    return types.size() != 1
        ? Type.JSON
        : types.contains(Type.INT) ? Type.LONG : types.iterator().next();
  }

  private static List<Found> take(Census<Found> census, TableListing listing, RunContext run)
      throws IOException {
    return run.take(census, listing.chunks(CHUNK_BYTES), listing.paths(), Found.class);
  }

  private static Found jsonTypes(TableScanner table, Chunk chunk, int column, Configuration conf)
      throws IOException {
    Set<Type> types = new HashSet<>();
    visit(table, chunk, List.of(column), conf, (index, cell) -> types.add(JsonText.typeOf(cell)));
    return new Found(Map.of(0, List.copyOf(types)));
  }

  private static Found inferTypes(
      TableScanner table, Chunk chunk, List<Integer> columns, Configuration conf)
      throws IOException {
    List<TypeInference> own = columns.stream().map(column -> TypeInference.ofText()).toList();
    NullTokens nulls = new NullTokens(table.columns().get(columns.get(0)).raw());
    visit(
        table,
        chunk,
        columns,
        conf,
        (index, cell) -> {
          if (cell.length > 0 && !nulls.include(cell)) {
            own.get(index).add(cell);
          }
        });
    Map<Integer, List<Type>> found = new HashMap<>();
    IntStream.range(0, own.size())
        .forEach(index -> found.compute(index, (key, none) -> own.get(index).candidates()));
    return new Found(found);
  }

  private interface Visitor {
    void visit(int index, Slice cell);
  }

  private static void visit(
      TableScanner table, Chunk chunk, List<Integer> columns, Configuration conf, Visitor visitor)
      throws IOException {
    Slice view = new Slice();
    try (BatchReader reader = table.read(chunk, columns, conf)) {
      for (Batch batch = reader.nextSound(); batch != null; batch = reader.nextSound()) {
        for (int index = 0; index < columns.size(); index++) {
          for (int row = 0; row < batch.size; row++) {
            if (batch.columns[index].cell(row, view) != null) {
              visitor.visit(index, view);
            }
          }
        }
      }
    }
  }
}
