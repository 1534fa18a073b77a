package dev.tagjoin.internal.connector.parquet;

import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Gather;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.Vector;
import java.util.EnumMap;
import java.util.Map;

/** Room for one batch of one column, which a file's columns use in turn. */
final class Scratch {
  final int[] levels = new int[Batch.MAX_ROWS];
  final int[] positions = new int[Batch.MAX_ROWS];
  final int[] ids = new int[Batch.MAX_ROWS];

  // A Gather keeps its arrays only while the layout stays the same.
  private final Map<Layout, Gather> present = new EnumMap<>(Layout.class);
  private final Map<Layout, Gather> entries = new EnumMap<>(Layout.class);

  private static Gather gatherFor(Vector vector, Map<Layout, Gather> gathers) {
    return gathers.computeIfAbsent(vector.layout(), layout -> new Gather());
  }

  /** The rows at the first {@link #positions}. */
  Vector rows(Vector vector, int count) {
    return gatherFor(vector, present).of(vector, positions, count);
  }

  Vector entries(Vector dictionary, int[] wanted, int count) {
    return gatherFor(dictionary, entries).of(dictionary, wanted, count);
  }

  /** The vector itself, or its values if it has a dictionary. */
  Vector flat(Vector vector, int count) {
    return gatherFor(vector, entries).flat(vector, count);
  }
}
