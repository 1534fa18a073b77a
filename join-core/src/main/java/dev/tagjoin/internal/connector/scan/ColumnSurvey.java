package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.context.Census;
import dev.tagjoin.internal.context.RunContext;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Looks through a column's values before a job, and stops as soon as it has seen enough. */
public final class ColumnSurvey {
  private static final long CHUNK_BYTES = 16 << 20;

  /**
   * Starts one thread's look, which notes in a set what each cell shows. The set must stay small.
   */
  public interface Probe extends Serializable {
    BiConsumer<@Nullable Slice, Set<String>> open();
  }

  /** Tells that further values cannot change the answer. */
  public interface Goal extends Serializable {
    boolean isReached(Set<String> found);
  }

  /** Starts one thread's test of cells. */
  public interface Test extends Serializable {
    Predicate<@Nullable Slice> open();
  }

  private record Found(Set<String> notes) implements Serializable {}

  private ColumnSurvey() {}

  /** Returns whether a row that passes the table's filters has such a cell. */
  public static boolean any(InputTable table, int column, Test test) throws IOException {
    Probe probe =
        () -> {
          Predicate<@Nullable Slice> own = test.open();
          return (cell, found) -> {
            if (own.test(cell)) {
              found.add("");
            }
          };
        };
    return !find(table, column, probe, found -> !found.isEmpty()).isEmpty();
  }

  public static Set<String> find(InputTable table, int column, Probe probe, Goal goal)
      throws IOException {
    RunContext run = table.run();
    table.requireReadable(List.of(column));
    TableScanner scanner = table.scanner();
    Census<Found> census =
        (chunk, own) -> {
          try (BatchReader reader = scanner.read(chunk, List.of(column), own)) {
            return look(reader, probe, goal);
          }
        };
    List<Chunk> chunks = table.listing().chunks(CHUNK_BYTES);
    Set<String> found = new HashSet<>();
    try {
      if (!chunks.isEmpty()) {
        found.addAll(census.count(chunks.get(0), run.conf()).notes);
      }
      if (chunks.size() > 1 && !goal.isReached(found)) {
        run.take(census, chunks.subList(1, chunks.size()), table.listing().paths(), Found.class)
            .forEach(some -> found.addAll(some.notes));
      }
    } catch (BadRow bad) {
      throw bad.toError(table.name(), "", run.conf());
    }
    return found;
  }

  private static Found look(BatchReader reader, Probe probe, Goal goal) throws IOException {
    BiConsumer<@Nullable Slice, Set<String>> own = probe.open();
    Set<String> found = new HashSet<>();
    if (!goal.isReached(found)) {
      reader.visitCells(
          (index, cell) -> {
            own.accept(cell, found);
            return !goal.isReached(found);
          });
    }
    return new Found(found);
  }
}
