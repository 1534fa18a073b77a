package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.step.MatchRule;
import dev.tagjoin.option.JoinType;
import java.util.List;

/**
 * One step of a join, while the user sets it up.
 *
 * @param own what only its kind of join knows of it, such as its tables
 */
public record StepBuilder<B>(JoinType type, B own, SettingsBuilder settings) {
  public StepBuilder(JoinType type, B own) {
    this(type, own, new SettingsBuilder());
  }

  /** Says how partners are found among the rows of a key. */
  public void search(MatchRule.Search choice) {
    Arguments.require(
        !settings.isFixed(Setting.SEARCH)
            || (choice.equals(settings.peek().get(Setting.SEARCH, Object.class))
                && choice != MatchRule.Among.OVERLAPPING),
        "A step finds partners in one way: as of a time, by intervals, or as the first or the last match.");
    if (!settings.isFixed(Setting.SEARCH)) {
      // An earlier run may have found its partners in another way.
      settings.clear(Setting.AS_OF, Setting.BETWEEN, Setting.OVERLAPS, Setting.DIRECTION);
    }
    settings.once(Setting.SEARCH, choice);
    if (choice instanceof MatchRule.AsOf asOf) {
      settings.replace(Setting.DIRECTION, asOf.direction());
    }
  }

  public void tolerance(Distance distance) {
    Arguments.require(distance.amount().signum() >= 0, Setting.TOLERANCE + " cannot be negative.");
    settings.once(Setting.TOLERANCE, distance);
  }

  /**
   * Sets the sides that arrive first. In a later step, which has {@code inputs} alone, any other
   * input stands for the result so far.
   */
  public void primary(List<?> first, List<?> inputs, int index) {
    settings.replace(
        Setting.PRIMARY,
        first.stream()
            .map(input -> inputs.indexOf(input) + (index > 0 ? 1 : 0))
            .distinct()
            .toList());
  }

  public StepDefinition<B> build() {
    return new StepDefinition<>(type, own, settings.build());
  }
}
