package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.io.ChainLink;
import dev.tagjoin.internal.step.MatchRule;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a binding makes of a step once it has looked at the inputs.
 *
 * @param inputs the sources, without the result so far
 * @param link null in the first step
 */
public record BoundStep(
    List<SourceSpec> sources,
    List<Request.Input> inputs,
    MatchRule rule,
    Key key,
    @Nullable ChainLink link) {
  /**
   * The step's key.
   *
   * @param leftColumns the names of the columns by which the left side is matched
   * @param encoder gives the stored bytes of a key that the user named by its parts
   */
  public record Key(KeyStyle style, List<String> leftColumns, Function<List<?>, byte[]> encoder) {}
}
