package dev.tagjoin.internal.plan;

import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.step.Tuning;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Skew;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.Vocabulary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.fs.Path;

/**
 * All that the user said about a join, of either kind. It assembles the {@link Request} from what a
 * binding makes of each step.
 *
 * @param settings those of the whole run
 */
public record JoinDefinition<B>(
    Operation operation,
    List<StepDefinition<B>> steps,
    Settings settings,
    Vocabulary vocabulary,
    DoubleConsumer progress) {
  public boolean has(Setting setting) {
    return settings.has(setting);
  }

  public WriteMode writeMode() {
    return settings.get(Setting.WRITE_MODE, WriteMode.class, WriteMode.CREATE);
  }

  public Request.Handling handling() {
    return new Request.Handling(
        settings.get(Setting.UNMATCHED, Path.class),
        settings.get(Setting.REJECTS, Path.class),
        settings.get(Setting.REPORT, Path.class),
        writeMode(),
        settings.get(Setting.TMP_DIR, Path.class),
        progress);
  }

  /** How many bad rows may be skipped. */
  public long maxBadRows() {
    return settings.get(
        Setting.MAX_BAD_ROWS, Long.class, has(Setting.REJECTS) ? Checks.NO_LIMIT : 0);
  }

  /** Some settings without those that the operation implies, which its command does not take. */
  public Settings shown(Settings all) {
    Settings given = operation == Operation.JOIN ? all : all.with(Setting.NULLS_MATCH, null);
    return operation == Operation.DIFF
        ? given
            .with(Setting.COMPARE, null)
            .with(Setting.CHANGED_ONLY, null)
            .with(Setting.INDICATOR, null)
        : given;
  }

  private Checks checks(int index) {
    Arguments.require(
        !has(Setting.REJECTS) || maxBadRows() > 0,
        Setting.REJECTS
            + " keeps skipped rows, but none may be skipped. Use "
            + Setting.SKIP_BAD_ROWS
            + ".");
    Settings own = steps.get(index).settings();
    return new Checks(
        operation,
        maxBadRows(),
        own.get(Setting.MAX_UNMATCHED, Long.class, Checks.NO_LIMIT),
        index == steps.size() - 1
            ? settings.get(Setting.MAX_OUTPUT_ROWS, Long.class, Checks.NO_LIMIT)
            : Checks.NO_LIMIT,
        own.has(Setting.MANY_TO_MANY),
        vocabulary);
  }

  private Tuning tuning(Settings own, BoundStep.Key key) {
    return new Tuning(
        settings.get(Setting.STRATEGY, Strategy.class, Strategy.AUTO),
        own.list(Setting.PRIMARY, Integer.class),
        settings.get(Setting.BLOOM, Bloom.class, Bloom.AUTO),
        settings.get(Setting.SKEW, Skew.class, Skew.AUTO) == Skew.AUTO,
        own.values().get(Setting.HOT_KEY).stream()
            .map(parts -> key.encoder().apply((List<?>) parts))
            .toList(),
        settings.get(Setting.REDUCERS, Integer.class, 0),
        settings.get(Setting.SPLIT_SIZE, Long.class, 0L),
        settings.get(Setting.MEMORY, Long.class, 0L));
  }

  /** The step with this index, as the planner takes it. */
  public Request.Step assemble(int index, BoundStep bound) {
    StepDefinition<B> step = steps.get(index);
    List<SourceSpec> sources = new ArrayList<>(bound.sources());
    if (step.has(Setting.UNIQUE)) {
      sources.set(0, sources.get(0).withUnique(true));
    }
    JoinSpec join =
        new JoinSpec(
            List.copyOf(sources),
            step.type(),
            bound.rule(),
            bound.key().style(),
            checks(index),
            bound.link(),
            JoinSpec.label(index, steps.size()));

    return new Request.Step(
        join,
        bound.inputs(),
        bound.key().leftColumns(),
        tuning(step.settings(), bound.key()),
        shown(step.settings()).mentions());
  }
}
