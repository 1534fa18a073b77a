package dev.tagjoin.bench.run;

import dev.tagjoin.bench.data.Dataset;
import dev.tagjoin.bench.data.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Measures trials for the suites, and remembers them so that no trial is measured twice. */
public final class Lab {
  private final Settings settings;
  private final TrialRunner runner;
  private final Map<Trial, Sample> samples = new HashMap<>();
  private final List<String> failures = new ArrayList<>();
  private boolean launcherWarm;

  public Lab(Settings settings) {
    this.settings = settings;
    runner = new TrialRunner(settings);
  }

  public Settings settings() {
    return settings;
  }

  /** Returns a workload at a share of the run's scale, unless the filter leaves it out. */
  public Optional<Dataset> dataset(Workload workload, double share) throws IOException {
    if (!settings.workloads.contains(workload)) {
      return Optional.empty();
    }
    return Optional.of(
        Dataset.in(
            settings.data, workload, workload == Workload.TINY ? 1 : share * settings.scale));
  }

  /** Returns a trial of each runner that the filters admit. */
  public List<Trial> trials(Dataset data, Runner... runners) {
    return Stream.of(runners)
        .filter(settings::includes)
        .map(each -> new Trial(data, each))
        .toList();
  }

  /** Runs the trials in turn, round after round, so that a slow minute falls on all of them. */
  public void measure(List<Trial> trials) throws IOException, InterruptedException {
    for (int round = 0; round < settings.repeat; round++) {
      for (Trial trial : trials) {
        ensureRun(trial, round);
      }
    }
  }

  /** Runs a trial a single time, for figures that do not vary, such as sizes. */
  public Sample measureOnce(Trial trial) throws IOException, InterruptedException {
    ensureRun(trial, 0);
    return sample(trial);
  }

  public Sample sample(Trial trial) {
    return samples.computeIfAbsent(trial, unused -> new Sample());
  }

  public double seconds(Dataset data, Runner each) {
    return sample(new Trial(data, each)).seconds();
  }

  /** Returns a line for each trial that crashed or gave wrong rows. */
  public List<String> failures() {
    return List.copyOf(failures);
  }

  private void ensureRun(Trial trial, int round) throws IOException, InterruptedException {
    if (!sample(trial).needsRun(round)) {
      return;
    }
    if (trial.runner().needsLauncher() && !launcherWarm) {
      // The launcher builds its jar on first use, which must not be timed.
      runner.run(new Trial(Dataset.in(settings.data, Workload.TINY, 1), Runner.AUTO));
      launcherWarm = true;
    }
    Run run = runner.run(trial);
    sample(trial).add(run);
    System.err.printf(Locale.ROOT, "%7.2f s  %s: %s%n", run.seconds(), trial, run.outcome());
    if (!isExpected(run.outcome(), trial)) {
      failures.add(trial + ": " + run.outcome() + "; see " + runner.logOf(trial));
    }
  }

  private static boolean isExpected(Outcome outcome, Trial trial) {
    return switch (outcome) {
      case VERIFIED, REFUSED -> true;
      case OUT_OF_MEMORY, TIMED_OUT -> trial.heapMegabytes() < Trial.STANDARD_HEAP_MEGABYTES;
      default -> false;
    };
  }
}
