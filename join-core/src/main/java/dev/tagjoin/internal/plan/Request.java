package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.connector.write.FileDestination;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.Proof;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.step.ComparedColumns;
import dev.tagjoin.internal.step.Destination;
import dev.tagjoin.internal.step.Tuning;
import dev.tagjoin.internal.step.WriteMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A plan that is bound to its inputs: its steps know how to read, key and write their rows.
 *
 * @param steps one, or those of a chain
 * @param checkFirst what checks the first input before the steps run; null if they check it
 * @param rules those of a match, whose one step applies the first of them; else null
 * @param notes what the user should know about how the inputs were read
 */
public record Request(
    List<Step> steps,
    @Nullable Check checkFirst,
    @Nullable Rules rules,
    ResultTarget output,
    Destination destination,
    Handling handling,
    List<String> notes,
    Details details) {
  /**
   * What only a join of tables has.
   *
   * @param settings mentions of what shapes the result, for the report
   * @param compared null unless the sides are compared
   * @param unusedColumns those of a change feed that play no part
   * @param keptRows those of the table that no step reads, since their parts stay as they are
   */
  public record Details(
      Operation operation,
      List<String> settings,
      @Nullable ComparedColumns compared,
      List<String> unusedColumns,
      long keptRows) {
    public static final Details NONE = new Details(Operation.JOIN, List.of(), null, List.of(), 0);
  }

  /**
   * One step.
   *
   * @param inputs its sources, without the result so far
   * @param leftKey the names of the columns by which the result so far is matched
   * @param settings mentions of what decides the partners, beyond what {@code join} tells
   */
  public record Step(
      JoinSpec join,
      List<Input> inputs,
      List<String> leftKey,
      Tuning tuning,
      List<String> settings) {
    /** Returns the step with other files for one of its inputs. */
    public Step withListing(int input, Listing listing) {
      List<Input> all = new ArrayList<>(inputs);
      Input old = all.get(input);
      all.set(input, new Input(old.name, old.paths, old.key, listing, old.settings));
      return new Step(join, List.copyOf(all), leftKey, tuning, settings);
    }
  }

  /**
   * A pass that only checks an input.
   *
   * @param shortcut null if only {@code step} can tell that the input is sound
   */
  public record Check(Step step, @Nullable Shortcut shortcut) {}

  /**
   * A way to skip the job of a {@link Check}. It works if the rows that {@code held} reads fit a
   * lookup, and the proof holds for them.
   */
  public record Shortcut(Step held, Proof proof) {}

  /**
   * One input.
   *
   * @param name unique in the whole chain
   * @param paths as the user gave them
   * @param key the names of the columns by which it is matched, if it has columns
   * @param settings mentions of how it is read
   */
  public record Input(
      String name, List<Path> paths, List<String> key, Listing listing, List<String> settings) {
    public Input(String name, List<Path> paths, List<String> key, Listing listing) {
      this(name, paths, key, listing, List.of());
    }
  }

  /** The settings that concern the client alone. */
  public record Handling(
      @Nullable Path unmatched,
      @Nullable Path rejects,
      @Nullable Path report,
      WriteMode mode,
      @Nullable Path tmpDir,
      DoubleConsumer progress) {

    public static Handling of(LogicalPlan plan) {
      Settings run = plan.settings();
      return new Handling(
          run.get(Setting.UNMATCHED, Path.class),
          run.get(Setting.REJECTS, Path.class),
          run.get(Setting.REPORT, Path.class),
          plan.write().mode(),
          run.get(Setting.TMP_DIR, Path.class),
          plan.progress());
    }
  }

  public List<Listing> listings() {
    return steps.stream().flatMap(step -> step.inputs().stream()).map(Input::listing).toList();
  }

  /** Returns what a task's reader and its writer need together, however they save memory. */
  public long memoryForFiles() {
    long most = 0;
    for (Step step : steps) {
      int source = step.join().size() - step.inputs().size();
      for (Input input : step.inputs()) {
        most =
            Math.max(most, step.join().sources().get(source++).input().readMemory(input.listing()));
      }
    }
    return most + output.leastMemory();
  }

  /** Returns the request with another step in the place of its own. */
  public Request with(Step step) {
    return new Request(List.of(step), null, null, output, destination, handling, notes, details);
  }

  /** Returns the request of a helping job, such as a census or a check. It publishes nothing. */
  public static Request aside(Step step, ResultTarget output) {
    return new Request(
        List.of(step),
        null,
        null,
        output,
        FileDestination.folder(null),
        new Handling(null, null, null, WriteMode.CREATE, null, share -> {}),
        List.of(),
        Details.NONE);
  }
}
