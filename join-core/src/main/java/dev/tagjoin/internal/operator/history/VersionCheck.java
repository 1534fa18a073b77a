package dev.tagjoin.internal.operator.history;

import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.Operator;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.step.Spreading;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Fails if two versions of a key overlap, or if one ends before it starts. It needs only the
 * versions' keys and their order, and writes nothing.
 *
 * @param bounds the names of the two bounds, for the error
 * @param openEnd the order part of the end that a current version has, if that is not null
 */
@SuppressWarnings("ArrayRecordComponent")
public record VersionCheck(List<String> bounds, byte @Nullable [] openEnd) implements Operator {
  @Override
  public Needs needs(List<SourceSpec> sources) {
    return new Needs(
        "checking versions",
        Needs.Delivery.WHOLE_KEYS,
        Needs.RowOrder.RANKED,
        0,
        null,
        Spreading.Plain.NEVER,
        0,
        0);
  }

  @Override
  public Matcher start(PlannedStep step, MatchOutput matchOutput) {
    StoredVersions versions = new StoredVersions(this, matchOutput, (rows, id) -> {});
    return new Matcher(step, matchOutput, 0) {
      @Override
      public void finish(BuildSide side, int key) throws IOException, InterruptedException {
        versions.start(side, key);
        versions.passAll();
      }
    };
  }
}
