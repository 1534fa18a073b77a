package dev.tagjoin.internal.planner;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.context.Guesses;
import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinPlan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Packs a join's steps into jobs, one job at a time, so that each is planned from the real rows of
 * the one before. A job takes steps until a second one would shuffle.
 *
 * @param hasClient whether the jobs are run by {@code run}, and not by the user
 */
public record JobPlanner(
    Request request, Machine machine, InputSamples samples, boolean hasClient, Guesses guesses) {

  /**
   * Plans the job that starts with the step of this index. {@code soFar} is what the job before
   * wrote.
   */
  public PlannedJob plan(int index, @Nullable Listing soFar)
      throws IOException, InterruptedException {
    return plan(
        index,
        soFar,
        soFar == null ? null : samples.take(request.steps().get(index).join(), 0, soFar));
  }

  /**
   * Reads the first step's build side. Returns null if that would not be a lookup, or if a job
   * would have to read it again, as for bad rows that are skipped.
   */
  public @Nullable Lookup lookupOfFirstStep() throws IOException, InterruptedException {
    PlannedJob job = new PlannedJob(0);
    addLookup(job, planner(job, null, false), null);
    return job.readings().isEmpty() ? job.lookups().get(0) : null;
  }

  /** Plans all jobs, the later ones from guesses. */
  public JoinPlan explain() throws IOException, InterruptedException {
    PlannedJob job = plan(0, null);
    List<List<Decision>> jobs = new ArrayList<>(List.of(job.decisions()));
    while (job.nextIndex() < request.steps().size()) {
      job = plan(job.nextIndex(), null, job.result());
      jobs.add(job.decisions());
    }
    return ChainPlan.of(jobs);
  }

  private PlannedJob plan(int index, @Nullable Listing soFar, @Nullable Sample left)
      throws IOException, InterruptedException {
    PlannedJob job = new PlannedJob(index);
    List<Request.Input> inputs = request.steps().get(index).inputs();
    Planner first = planner(job, left, false);
    if (!first.looksUp() && samples.lookCloser(inputs)) {
      first = planner(job, left, false);
    }
    boolean triesLookup = first.looksUp();
    if (!addLookup(job, first, soFar)) {
      if (triesLookup && samples.lookCloser(inputs)) {
        first = planner(job, left, false);
        first.ruleOutBroadcast();
      }
      job.add(first, first.decide(), listings(index, soFar), null);
    }
    while (job.nextIndex() < request.steps().size()) {
      Planner next = planner(job, job.result(), true);
      if (!addLookup(job, next, null) && !addShuffle(job)) {
        break;
      }
    }
    return job;
  }

  // The planner of the step after a job's last: in that job, or at the start of the next.
  private Planner planner(PlannedJob job, @Nullable Sample left, boolean leftInJob)
      throws IOException {
    int index = job.nextIndex();
    boolean besideShuffle = leftInJob && !job.steps().stream().allMatch(PlannedStep::isLookup);
    return new Planner(
        request.steps().get(index),
        machine,
        Stream.concat(Stream.ofNullable(left), samples.of(request.steps().get(index)).stream())
            .toList(),
        new PlanningContext(
            hasClient,
            request.output().namesParts(),
            leftInJob,
            besideShuffle,
            leftInJob ? job.lookupBytes() : 0,
            guesses));
  }

  private List<@Nullable Listing> listings(int index, @Nullable Listing soFar) {
    List<@Nullable Listing> listings = new ArrayList<>();
    if (index > 0) {
      listings.add(soFar);
    }
    request.steps().get(index).inputs().forEach(input -> listings.add(input.listing()));
    return listings;
  }

  private boolean addLookup(PlannedJob job, Planner planner, @Nullable Listing soFar)
      throws IOException, InterruptedException {
    if (!planner.looksUp()) {
      return false;
    }
    Decision decision = planner.decide();
    PlannedStep step = new PlannedStep(job.nextIndex(), planner.join(), decision.exchange());
    List<@Nullable Listing> listings = listings(step.index(), soFar);
    LoadedLookup loaded = null;
    // Only a plan that is explained and not run lacks the rows of the job before.
    if (step.exchange().buildSources().stream().allMatch(source -> listings.get(source) != null)) {
      loaded =
          LoadedLookup.read(
              step, listings, planner, request.handling().unmatched() != null, samples.context());
      if (loaded == null) {
        planner.ruleOutBroadcast();
        return false;
      }
    }
    job.add(planner, decision, listings, loaded);
    return true;
  }

  // Lookups can run in the mappers of a shuffle, unless they have rows that only the client can
  // write.
  private boolean addShuffle(PlannedJob job) throws IOException, InterruptedException {
    List<PlannedStep> before = job.steps();
    int index = job.nextIndex();
    Request.Step step = request.steps().get(index);
    if (before.stream().anyMatch(each -> !each.isLookup() || each.writesLateRows())
        || step.tuning().strategy() == Strategy.BROADCAST) {
      return false;
    }
    samples.lookCloser(step.inputs());
    Sample left = sampleThrough(job, step.join());
    // A result that is small itself serves as the next job's lookup.
    Planner alone = planner(job, left, false);
    if (alone.looksUp() && alone.decide().exchange().probeSource() == 1) {
      return false;
    }
    Planner planner = planner(job, left, true);
    planner.ruleOutBroadcast();
    if (!planner.leavesRoomForShuffle()) {
      return false;
    }
    if (step.tuning().pruning() == Bloom.ON && alone.decide().exchange().probeSource() == 1) {
      return false;
    }
    job.add(planner, planner.decide(), listings(index, null), null);
    return true;
  }

  /** Samples what a job's lookups make of its input. */
  private Sample sampleThrough(PlannedJob job, JoinSpec next)
      throws IOException, InterruptedException {
    PlannedStep first = job.steps().get(0);
    Optional<JobInput> input =
        job.readings().stream()
            .filter(
                reading ->
                    reading.step() == 0 && reading.source() == first.exchange().probeSource())
            .findFirst();
    if (input.isEmpty() || job.lookups().size() < job.steps().size()) {
      return job.result();
    }
    return samples.take(
        first.join().sources().get(first.exchange().probeSource()).input(),
        input.get().listing(),
        next,
        sample -> new TrialRun(job, requireNonNull(next.link()), sample, samples.context()));
  }
}
