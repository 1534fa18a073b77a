package dev.tagjoin.internal.planner;

import com.google.common.collect.Iterables;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.task.Assignment;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * An input that a job's mappers read.
 *
 * @param step the place of its step in the job
 * @param sources one, or several whose rows are mixed in it
 */
public record JobInput(int step, List<Integer> sources, Listing listing) {

  public int source() {
    return sources.get(0);
  }

  /** Makes one reading of those that can share a pass over their files. */
  public static List<JobInput> together(List<JobInput> apart, List<PlannedStep> steps) {
    List<JobInput> all = new ArrayList<>();
    for (JobInput next : apart) {
      JoinSpec join = steps.get(next.step).join();
      int found =
          Iterables.indexOf(
              all,
              known ->
                  known.step == next.step
                      && next.source() != Assignment.SETTLED
                      && known.sources.stream()
                          .allMatch(source -> join.sharesFiles(source, next.source())));
      if (found < 0) {
        all.add(next);
      } else {
        all.set(
            found,
            new JobInput(
                next.step,
                Stream.concat(all.get(found).sources.stream(), next.sources.stream()).toList(),
                next.listing));
      }
    }
    return all;
  }
}
