package dev.tagjoin.internal.planner;

import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinPlan;
import java.util.List;
import java.util.stream.Stream;

/**
 * The plans of a chain's steps, job by job. What a plan says of its shuffle comes from the first
 * step that has one.
 */
public record ChainPlan(List<List<Decision>> steps) implements JoinPlan {
  /** Returns the plan of some jobs. A plan of one step is that step's own. */
  public static JoinPlan of(List<List<Decision>> jobs) {
    return jobs.size() == 1 && jobs.get(0).size() == 1 ? jobs.get(0).get(0) : new ChainPlan(jobs);
  }

  private Stream<Decision> all() {
    return steps.stream().flatMap(List::stream);
  }

  private Decision main() {
    return all()
        .filter(step -> step.strategy() != Strategy.BROADCAST)
        .findFirst()
        .orElse(steps.get(0).get(0));
  }

  @Override
  public Strategy strategy() {
    return main().strategy();
  }

  @Override
  public List<String> arrivalOrder() {
    return main().arrivalOrder();
  }

  @Override
  public int reducers() {
    return main().reducers();
  }

  @Override
  public boolean usesBloom() {
    return all().anyMatch(Decision::usesBloom);
  }

  @Override
  public List<String> spreadKeys() {
    return all().flatMap(step -> step.spreadKeys().stream()).toList();
  }

  @Override
  public int jobs() {
    return steps.size() + (int) all().filter(Decision::usesBloom).count();
  }

  @Override
  public List<String> reasons() {
    return toString().lines().skip(1).map(String::strip).toList();
  }

  @Override
  public String toString() {
    StringBuilder text =
        new StringBuilder(
            Message.of(
                "Plan: %s in %s",
                Display.count(all().count(), "step"), Display.count(jobs(), "job")));
    int job = 0;
    int number = 0;
    for (List<Decision> own : steps) {
      if (own.stream().anyMatch(Decision::usesBloom)) {
        text.append("\nJob ").append(++job).append(": builds the next job's Bloom filter.");
      }
      text.append("\nJob ").append(++job).append(':');
      String place = "mappers";
      for (Decision step : own) {
        boolean lookup = step.strategy() == Strategy.BROADCAST;
        text.append("\n  Step ")
            .append(++number)
            .append(": ")
            .append(
                lookup
                    ? "a lookup in the " + place
                    : step.exchange().shuffles()
                        ? "a " + Display.name(step.strategy()) + " shuffle"
                        : "bucket by bucket in the mappers")
            .append('.');
        place = step.exchange().shuffles() ? "reducers" : place;
        step.toString().lines().skip(1).forEach(line -> text.append("\n  ").append(line));
      }
    }
    return text.toString();
  }
}
