package dev.tagjoin;

import dev.tagjoin.internal.argument.Arguments;
import dev.tagjoin.internal.column.TableBinding;
import dev.tagjoin.internal.connector.SinkOptions;
import dev.tagjoin.internal.connector.scan.InputTable;
import dev.tagjoin.internal.context.Guesses;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.message.Settings;
import dev.tagjoin.internal.plan.LogicalPlan;
import dev.tagjoin.internal.plan.Node;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.plan.SetOnce;
import dev.tagjoin.internal.plan.SettingsBuilder;
import dev.tagjoin.internal.plan.StepBuilder;
import dev.tagjoin.internal.report.FailureReport;
import dev.tagjoin.internal.report.ReportFiles;
import dev.tagjoin.internal.run.PlanRunner;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Skew;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinPlan;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.result.Vocabulary;
import java.io.IOException;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The checks, outputs and tuning that every kind of run has, and the ways to run one. Tuning never
 * changes the rows. In a chain, what concerns matching or a key belongs to the step that was added
 * last, and all else to the whole run. A builder is not safe for several threads, but may be run
 * again.
 *
 * <p>A setting that decides rows, outputs or checks is refused if it contradicts an earlier call
 * since the last run. Of two calls that tune, the later wins.
 *
 * @param <S> the builder that the setters return
 */
public abstract class RunSettings<S extends RunSettings<S>> {
  private static final int MAX_REDUCERS = 100_000;

  final SettingsBuilder settings = new SettingsBuilder();

  /** Holds the settings that shape the columns of a table. */
  final SettingsBuilder projection = new SettingsBuilder();

  final SetOnce given = new SetOnce();
  private DoubleConsumer progress = fraction -> {};
  private Vocabulary vocabulary = (setting, side, value) -> null;

  RunSettings() {}

  /** Skips any number of bad rows. By default the first one fails the join. */
  public final S skipBadRows() {
    Arguments.require(
        !settings.isFixed(Setting.MAX_BAD_ROWS),
        "skipBadRows() would lift the limit of an earlier call. Keep one of the calls.");
    settings.replace(Setting.MAX_BAD_ROWS, Checks.NO_LIMIT);
    return self();
  }

  /** Skips up to {@code limit} bad rows, and fails on one more. */
  public final S skipBadRows(long limit) {
    settings.once(Setting.MAX_BAD_ROWS, Arguments.atLeast(0, limit, Setting.MAX_BAD_ROWS));
    return self();
  }

  /**
   * Skips bad rows, up to any limit that is set, and keeps them in this folder as CSV with their
   * file, position and reason.
   */
  public final S rejects(Path folder) {
    settings.once(Setting.REJECTS, folder);
    return self();
  }

  /**
   * Writes the report to a {@code .json} or {@code .html} file. An earlier report there is
   * replaced. Each call adds a file, so one run can give both forms. The first call after a run
   * starts a new list of files.
   */
  public final S report(Path file) {
    ReportFiles.requireKnownSuffix(file);
    if (!given.has(Setting.REPORT.method())) {
      settings.clear(Setting.REPORT);
    }
    given.once(Setting.REPORT.method(), true);
    settings.add(Setting.REPORT, file);
    return self();
  }

  /** Fails, early, if the result has more rows than this. The default is no limit. */
  public final S maxOutputRows(long limit) {
    settings.once(Setting.MAX_OUTPUT_ROWS, Arguments.atLeast(0, limit, Setting.MAX_OUTPUT_ROWS));
    return self();
  }

  /**
   * Replaces existing outputs once the join has succeeded. By default they are refused. So is a
   * folder that has a partition which this run does not write, or files that no job wrote.
   */
  public final S overwrite() {
    return writeMode(WriteMode.OVERWRITE);
  }

  /**
   * Replaces existing outputs whatever they hold. The files of an input, or of a Delta, Hudi or
   * Iceberg table, are still refused.
   */
  public final S overwriteAll() {
    return writeMode(WriteMode.OVERWRITE_ALL);
  }

  final S writeMode(WriteMode choice) {
    WriteMode mode = settings.peek().get(Setting.WRITE_MODE, WriteMode.class, choice);
    Arguments.require(
        mode == choice || !settings.isFixed(Setting.WRITE_MODE),
        mode.mention() + " and " + choice.mention() + " exclude each other. Keep one of them.");
    if (!settings.isFixed(Setting.WRITE_MODE)) {
      // A builder that has run gets its next range anew.
      settings.clear(Setting.OVERWRITE_WHERE);
    }
    settings.once(Setting.WRITE_MODE, choice);
    return self();
  }

  /** Forces a strategy, which is refused where it cannot be exact. The default is {@code AUTO}. */
  public final S strategy(Strategy choice) {
    settings.replace(Setting.STRATEGY, choice);
    return self();
  }

  /** Says whether a Bloom filter prunes the streamed source. The default is {@code AUTO}. */
  public final S bloom(Bloom choice) {
    settings.replace(Setting.BLOOM, choice);
    return self();
  }

  /** Says whether a sample is searched for hot keys to spread. The default is {@code AUTO}. */
  public final S skew(Skew choice) {
    settings.replace(Setting.SKEW, choice);
    return self();
  }

  /** Sets the number of reducers. By default it follows the size of the input. */
  public final S reducers(int count) {
    Arguments.require(
        count >= 1 && count <= MAX_REDUCERS,
        Setting.REDUCERS + " must be from 1 to 100,000, not " + count + ".");
    settings.replace(Setting.REDUCERS, count);
    return self();
  }

  /** Sets the input bytes for one map task. By default its output fits one sort buffer. */
  public final S splitSize(long bytes) {
    settings.replace(Setting.SPLIT_SIZE, Arguments.atLeast(1, bytes, Setting.SPLIT_SIZE));
    return self();
  }

  /**
   * Sets the bytes of held rows in one task, beyond which they spill. The default is an eighth of a
   * task's heap. A value above a quarter of that heap, or above 1 GiB, is cut down to it.
   */
  public final S memory(long bytes) {
    settings.replace(Setting.MEMORY, Arguments.atLeast(1, bytes, Setting.MEMORY));
    return self();
  }

  /**
   * Sets where scratch files go. Embedded, that is a local folder, by default Java's temporary one.
   * On a cluster it is a shared folder for the job's small hand-over files, by default beside the
   * output.
   */
  public final S tmpDir(Path folder) {
    settings.replace(Setting.TMP_DIR, folder);
    return self();
  }

  /** Sets a listener that hears the job's progress, from 0 to 1, on the thread that runs it. */
  public final S onProgress(DoubleConsumer listener) {
    progress = listener;
    return self();
  }

  /**
   * Sets the words for the settings that the report, the plan and the rejects name. For an error,
   * see {@link JoinException#getMessage(Vocabulary)}.
   */
  public final S vocabulary(Vocabulary words) {
    Arguments.shippable("the vocabulary", words);
    vocabulary = words;
    return self();
  }

  /**
   * Runs the join with Hadoop's default configuration: embedded, unless a cluster is configured.
   */
  public final JoinReport run() {
    return run(new Configuration());
  }

  /**
   * Runs the join and waits for it. The outputs appear whole or not at all, and {@code conf} is not
   * changed. Interrupting the thread stops the job.
   *
   * @throws JoinException if it fails; the subclass tells a wrong call, a bad row and a failed
   *     check apart
   */
  public final JoinReport run(Configuration conf) {
    return FailureReport.around(
        settings.peek().list(Setting.REPORT, Path.class),
        vocabulary,
        conf,
        () -> new PlanRunner(plan(), conf).run(this::bind));
  }

  /** Samples the inputs and returns the plan, without running it. */
  public final JoinPlan explain(Configuration conf) {
    return new PlanRunner(plan(), conf).explain(this::bind);
  }

  @SuppressWarnings("unchecked") // Each subclass is in this package, and names itself as S.
  final S self() {
    return (S) this;
  }

  /** Returns what has been said so far, after which each setting may be given anew. */
  abstract LogicalPlan plan();

  /** Gives a plan's steps their readers, keys and writer. A builder of records has its own way. */
  Request bind(LogicalPlan plan, List<InputTable> tables, RunContext run)
      throws IOException, InterruptedException {
    return TableBinding.make(plan, tables, run);
  }

  /** Returns the words of the report. A builder of records adds its own for what tables set. */
  Vocabulary inOwnWords(Vocabulary users) {
    return users;
  }

  /** The step that was added last. */
  abstract StepBuilder<?> step();

  /** Returns the plan that projects, checks and writes the rows of a last step. */
  final LogicalPlan write(Node.Keyed last, @Nullable SinkOptions table, boolean takesRowsBack) {
    given.forget();
    Settings all = settings.build();
    Arguments.require(
        !all.has(Setting.REJECTS) || all.get(Setting.MAX_BAD_ROWS, Long.class, Checks.NO_LIMIT) > 0,
        "%s keeps skipped rows, but none may be skipped. Use %s.",
        Setting.REJECTS,
        Setting.SKIP_BAD_ROWS);
    Node result = new Node.Project(last, projection.build());
    Long mostRows = all.get(Setting.MAX_OUTPUT_ROWS, Long.class);
    Node root =
        new Node.Write(
            mostRows == null ? result : new Node.AtMost(result, mostRows),
            table == null ? null : table.inRun(all),
            all.get(Setting.WRITE_MODE, WriteMode.class, WriteMode.CREATE),
            takesRowsBack);
    Settings rest =
        all.with(Setting.WRITE_MODE, null)
            .with(Setting.MAX_OUTPUT_ROWS, null)
            .with(Setting.WHERE, null);
    return new LogicalPlan(
        root, rest, inOwnWords(vocabulary), progress, takesRowsBack ? Guesses.ALL : Guesses.NONE);
  }
}
