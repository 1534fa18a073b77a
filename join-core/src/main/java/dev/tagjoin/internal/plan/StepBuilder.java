package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.join.Search;
import dev.tagjoin.internal.step.Uniqueness;
import dev.tagjoin.option.JoinType;
import java.util.ArrayList;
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
  public void search(Search choice) {
    Arguments.require(
        !settings.isFixed(Setting.SEARCH)
            || (choice.equals(settings.peek().get(Setting.SEARCH, Object.class))
                && choice != Search.Among.OVERLAPPING),
        "A step finds partners in one way: as of a time, by intervals, or as the first or the last match.");
    if (!settings.isFixed(Setting.SEARCH)) {
      // An earlier run may have found its partners in another way.
      settings.clear(Setting.AS_OF, Setting.BETWEEN, Setting.OVERLAPS, Setting.DIRECTION);
    }
    settings.once(Setting.SEARCH, choice);
    if (choice instanceof Search.AsOf asOf) {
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

  /** Returns the step's node over these inputs, with the checks that it makes of the first. */
  public Node.Keyed build(
      Operation operation, List<Node> inputs, List<Boolean> required, Settings options) {
    Settings given = settings.build();
    List<Node> checked = new ArrayList<>(inputs);
    if (given.has(Setting.UNIQUE) && inputs.get(0).first(Node.Unique.class).isEmpty()) {
      checked.set(0, new Node.Unique(inputs.get(0), Uniqueness.ASKED));
    }
    Long mostUnmatched = given.get(Setting.MAX_UNMATCHED, Long.class);
    if (mostUnmatched != null) {
      checked.set(0, new Node.AtMost(checked.get(0), mostUnmatched));
    }
    Settings own =
        given
            .with(Setting.UNIQUE, null)
            .with(Setting.MAX_UNMATCHED, null)
            .with(Setting.SEARCH, search(given));
    return new Node.Keyed(
        operation, type, List.copyOf(required), own, options, List.copyOf(checked));
  }

  /** Returns the search with its settings, and refuses those that do not fit it. */
  private static Search search(Settings given) {
    Search search = given.get(Setting.SEARCH, Search.class, Search.Among.ALL);
    Arguments.require(
        search == Search.Among.OVERLAPPING
            || !(given.has(Setting.CLOSED) || given.has(Setting.OPEN_ENDS)),
        "%s needs %s or %s.",
        given.has(Setting.OPEN_ENDS) ? Setting.OPEN_ENDS : Setting.CLOSED,
        Setting.BETWEEN,
        Setting.OVERLAPS);
    Distance tolerance = given.get(Setting.TOLERANCE, Distance.class);
    List<Criterion> tests = Criterion.allOf(given);
    if (search instanceof Search.AsOf asOf) {
      if (!tests.isEmpty()) {
        throw Arguments.invalid(
            "%s takes no condition such as %s. Limit its distance with %s, or put equal columns"
                + " into the key.",
            Setting.AS_OF, tests.get(0).setting().to(tests.get(0)), Setting.TOLERANCE);
      }
      return new Search.AsOf(
          asOf.direction(),
          tolerance == null ? null : tolerance.amount(),
          given.has(Setting.STRICT));
    }
    Arguments.require(
        tolerance == null && !given.has(Setting.STRICT),
        "%s needs %s.",
        given.has(Setting.STRICT) ? Setting.STRICT : Setting.TOLERANCE,
        Setting.AS_OF);
    return search == Search.Among.ALL && !tests.isEmpty() ? Search.Among.NARROWED : search;
  }
}
