package dev.tagjoin;

import dev.tagjoin.option.JoinType;
import dev.tagjoin.source.KeyExtractor;
import dev.tagjoin.source.TaskFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a join of typed records. */
final class TypedStep {
  final JoinType type;

  /** Its sources, without the result so far. */
  final List<Source<?>> sources = new ArrayList<>();

  final List<Boolean> required = new ArrayList<>();

  /** The key of the result so far. */
  @Nullable KeyExtractor<Row> leftKey;

  /**
   * For each side, its time, its point or its bounds. An as-of join leaves a side's empty to take
   * its sort order.
   */
  List<List<KeyExtractor<Row>>> axis = List.of(List.of(), List.of());

  @Nullable TaskFunction<Row, Boolean> condition;

  TypedStep(JoinType type) {
    this.type = type;
  }
}
