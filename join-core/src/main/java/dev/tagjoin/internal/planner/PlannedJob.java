package dev.tagjoin.internal.planner;

import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.hash.BloomFilter;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.task.Assignment;
import dev.tagjoin.option.Strategy;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The steps of one job, with what the client has prepared for them. */
public final class PlannedJob {
  private final int firstIndex;
  private final List<Planner> planners = new ArrayList<>();
  private final List<Decision> decisions = new ArrayList<>();
  private final List<JobInput> readings = new ArrayList<>();
  private final Map<Integer, Lookup> lookups = new HashMap<>();
  private final List<Tally> clientCounts = new ArrayList<>();

  PlannedJob(int firstIndex) {
    this.firstIndex = firstIndex;
  }

  /** {@code listings} has null for a source that no mapper needs to read. */
  void add(
      Planner planner,
      Decision decision,
      List<@Nullable Listing> listings,
      @Nullable LoadedLookup loaded) {
    for (int source : decision.exchange().arrival()) {
      Listing listing =
          decision.strategy() == Strategy.BUCKETED
              ? planner.buckets().listing(source)
              : listings.get(source);
      if (listing != null && (loaded == null || !loaded.isCounted(source))) {
        readings.add(new JobInput(planners.size(), List.of(source), listing));
      }
    }
    if (loaded != null) {
      lookups.put(nextIndex(), loaded.lookup());
    }
    clientCounts.add(loaded == null ? planner.join().newTally() : loaded.counts());
    planners.add(planner);
    decisions.add(decision);
  }

  /** Lets the mappers also write rows that earlier jobs have finished. It comes after all steps. */
  public void addSettled(Listing rows) {
    readings.add(new JobInput(0, List.of(Assignment.SETTLED), rows));
  }

  /** Returns the index of the step after this job's last. */
  public int nextIndex() {
    return firstIndex + planners.size();
  }

  public List<PlannedStep> steps() {
    return IntStream.range(0, planners.size())
        .mapToObj(
            place ->
                new PlannedStep(
                    firstIndex + place,
                    planners.get(place).join(),
                    decisions.get(place).exchange()))
        .toList();
  }

  public List<Decision> decisions() {
    return List.copyOf(decisions);
  }

  public List<JobInput> readings() {
    return readings;
  }

  /** Returns the lookups by their step's index. */
  public Map<Integer, Lookup> lookups() {
    return lookups;
  }

  /** Returns, for each step, what the client has counted of the rows that no task reads. */
  public List<Tally> clientCounts() {
    return clientCounts;
  }

  /** Shows a step's planner the filter that was built, to size the job by it or to do without. */
  public void offer(BloomFilter filter, int place) {
    decisions.set(place, planners.get(place).decideWith(filter));
  }

  long lookupBytes() {
    return lookups.values().stream().mapToLong(Lookup::memory).sum();
  }

  /** Estimates the last step's result. */
  Sample result() {
    return Sample.ofResult(planners.get(planners.size() - 1).samples());
  }
}
