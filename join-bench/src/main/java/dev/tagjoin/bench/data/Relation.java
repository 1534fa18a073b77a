package dev.tagjoin.bench.data;

import java.util.List;
import java.util.Map;

/** A table's name and columns, and the SQL types of those that are not text. */
public record Relation(String name, List<String> columns, Map<String, String> types) {
  Relation(String name, String... columns) {
    this(name, List.of(columns), Map.of());
  }

  public Relation withTypes(Map<String, String> others) {
    return new Relation(name, columns, others);
  }
}
