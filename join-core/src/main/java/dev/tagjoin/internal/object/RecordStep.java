package dev.tagjoin.internal.object;

import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TaskFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What only a join of records knows of one of its steps.
 *
 * @param <R> what hands a combination of records to the user
 */
public final class RecordStep<R> {
  /** Lists the sources of the step, without the result so far. */
  public final List<SourceDefinition<?>> sources = new ArrayList<>();

  public final List<Boolean> required = new ArrayList<>();

  /** Extracts the key of the result so far. */
  public @Nullable KeyExtractor<R> leftKey;

  /**
   * Extracts each side's time, point or bounds. An as-of join leaves a side's empty to take its
   * sort order.
   */
  public List<List<KeyExtractor<R>>> axis = List.of(List.of(), List.of());

  public @Nullable TaskFunction<R, Boolean> condition;
}
