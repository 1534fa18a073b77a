package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.Census;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.type.JsonText;
import dev.tagjoin.internal.type.NullTokens;
import dev.tagjoin.internal.type.Type;
import dev.tagjoin.internal.type.TypeInference;
import java.io.IOException;
import java.io.Serializable;
import java.util.Collections;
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
   * The types that one chunk allows for each column. A column without a value there is left out.
   */
  private record Found(Map<Integer, List<Type>> types) implements Serializable {}

  private ColumnCensus() {}

  /** Returns for each text column the type from which all its values read back unchanged. */
  static List<Type> ofText(
      TableScanner table, TableListing listing, List<Integer> columns, RunContext run)
      throws IOException {
    Census<Found> census = (chunk, conf) -> inferTypes(table, chunk, columns, conf);
    Map<Integer, List<Type>> common = new HashMap<>();
    for (Found some :
        run.take(
            census,
            columns.isEmpty() ? List.of() : listing.chunks(CHUNK_BYTES),
            listing.paths(),
            Found.class)) {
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

  private static Found inferTypes(
      TableScanner table, Chunk chunk, List<Integer> columns, Configuration conf)
      throws IOException {
    List<TypeInference> own =
        columns.stream()
            .map(column -> TypeInference.ofText(table.columns().get(column).raw()))
            .toList();
    NullTokens nulls = new NullTokens(table.columns().get(columns.get(0)).raw());
    try (BatchReader reader = table.read(chunk, columns, conf)) {
      reader.visitCells(
          (index, cell) -> {
            if (cell != null && cell.length > 0 && !nulls.include(cell)) {
              own.get(index).add(cell);
            }
            return true;
          });
    }
    Map<Integer, List<Type>> found = new HashMap<>();
    IntStream.range(0, own.size())
        .forEach(index -> found.compute(index, (key, none) -> own.get(index).candidates()));
    return new Found(found);
  }

  /**
   * Returns the type of a JSON column whose values are all strings, booleans or numbers; else JSON.
   */
  static Type ofJson(TableScanner table, TableListing listing, int column, RunContext run)
      throws IOException {
    Census<Type[]> census =
        (chunk, conf) -> {
          Set<Type> own = new HashSet<>();
          try (BatchReader reader = table.read(chunk, List.of(column), conf)) {
            reader.visitCells(
                (index, cell) -> {
                  if (cell != null) {
                    own.add(JsonText.typeOf(cell));
                  }
                  return true;
                });
          }
          return own.toArray(Type[]::new);
        };
    Set<Type> types = new HashSet<>();
    run.take(census, listing.chunks(CHUNK_BYTES), listing.paths(), Type[].class)
        .forEach(some -> Collections.addAll(types, some));
    if (types.equals(Set.of(Type.INT, Type.DOUBLE))) {
      return Type.DOUBLE;
    }
    if (types.remove(Type.INT)) {
      types.add(Type.LONG);
    }
    return types.size() == 1 ? types.iterator().next() : Type.JSON;
  }
}
