package dev.tagjoin;

import dev.tagjoin.internal.context.Guess;
import dev.tagjoin.internal.context.Guesses;
import dev.tagjoin.internal.context.RunContext;
import dev.tagjoin.internal.hadoop.Platform;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.plan.Arguments;
import dev.tagjoin.internal.plan.JoinDefinition;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.plan.SetOnce;
import dev.tagjoin.internal.plan.SettingsBuilder;
import dev.tagjoin.internal.plan.StepBuilder;
import dev.tagjoin.internal.plan.StepDefinition;
import dev.tagjoin.internal.publish.Publication;
import dev.tagjoin.internal.report.FailureReport;
import dev.tagjoin.internal.report.ReportFiles;
import dev.tagjoin.internal.run.Attempts;
import dev.tagjoin.internal.run.JoinRun;
import dev.tagjoin.internal.run.PipeCopies;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.internal.storage.Pipes;
import dev.tagjoin.option.Bloom;
import dev.tagjoin.option.Skew;
import dev.tagjoin.option.Strategy;
import dev.tagjoin.result.JoinException;
import dev.tagjoin.result.JoinPlan;
import dev.tagjoin.result.JoinReport;
import dev.tagjoin.result.Vocabulary;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.Job;
import org.jspecify.annotations.Nullable;

/**
 * The checks, side outputs and tuning that every kind of join has, and the ways to run one. Tuning
 * never changes the rows. In a chain, what concerns matching or a key belongs to the step that was
 * added last, and all else to the whole run. A builder is not safe for several threads, but may be
 * run again.
 *
 * <p>A setting that decides rows, outputs or checks is refused if it contradicts an earlier call
 * since the last run. Of two calls that tune, the later wins.
 *
 * @param <S> the builder that the setters return
 */
public abstract class JoinSettings<S extends JoinSettings<S>> {
  private static final int MAX_REDUCERS = 100_000;

  final SettingsBuilder settings = new SettingsBuilder();
  final SetOnce given = new SetOnce();
  private DoubleConsumer progress = fraction -> {};
  private Vocabulary vocabulary = (setting, side, value) -> null;

  JoinSettings() {}

  /** Lets null keys match each other. By default they match nothing, as in SQL. */
  public final S nullsMatch() {
    step().settings().flag(Setting.NULLS_MATCH);
    return self();
  }

  /**
   * Fails if two left rows have the same key. In a chain's later step, those are rows of the result
   * so far. In an interval or as-of join keys may repeat, and it fails if a right row has two
   * partners.
   */
  public final S uniqueLeft() {
    step().settings().flag(Setting.UNIQUE);
    return self();
  }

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

  /** Writes the rows without a partner, null keys included, to a subfolder for each source. */
  public final S unmatched(Path folder) {
    settings.once(Setting.UNMATCHED, folder);
    return self();
  }

  /**
   * Writes the report to a {@code .json} or {@code .html} file. An earlier report there is
   * replaced.
   */
  public final S report(Path file) {
    ReportFiles.requireKnownSuffix(file);
    settings.once(Setting.REPORT, file);
    return self();
  }

  /**
   * Fails if more left rows than this have no partner, null keys included. The default is no limit.
   */
  public final S maxUnmatched(long limit) {
    step()
        .settings()
        .once(Setting.MAX_UNMATCHED, Arguments.atLeast(0, limit, Setting.MAX_UNMATCHED));
    return self();
  }

  /** Fails, early, if the result has more rows than this. The default is no limit. */
  public final S maxOutputRows(long limit) {
    settings.once(Setting.MAX_OUTPUT_ROWS, Arguments.atLeast(0, limit, Setting.MAX_OUTPUT_ROWS));
    return self();
  }

  /** Says that keys may repeat on several sides, so that the report does not warn of it. */
  public final S manyToMany() {
    step().settings().flag(Setting.MANY_TO_MANY);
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
   * Replaces the partitions of an existing result that this run writes, and keeps the others. The
   * rules of {@link #append} apply.
   */
  public final S overwritePartitions() {
    return writeMode(WriteMode.OVERWRITE_PARTITIONS);
  }

  /**
   * Replaces existing outputs whatever they hold. The files of an input, or of a Delta, Hudi or
   * Iceberg table, are still refused.
   */
  public final S overwriteAll() {
    return writeMode(WriteMode.OVERWRITE_ALL);
  }

  /**
   * Adds the result to an existing folder of the same format, partitioning and columns. A table's
   * columns are paired by name, and cast exactly to the folder's types. The unmatched and the
   * rejected rows of an earlier run are replaced.
   */
  public final S append() {
    return writeMode(WriteMode.APPEND);
  }

  private S writeMode(WriteMode choice) {
    WriteMode mode = settings.peek().get(Setting.WRITE_MODE, WriteMode.class, choice);
    Arguments.require(
        mode == choice || !settings.isFixed(Setting.WRITE_MODE),
        mode.mention() + " and " + choice.mention() + " exclude each other. Keep one of them.");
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

  /**
   * Spreads one key over all reducers. Give its parts as the extractor writes them: whole numbers,
   * strings, byte arrays or decimals. For tables, give their text.
   */
  public final S hotKey(Object... parts) {
    step().settings().add(Setting.HOT_KEY, List.of(parts));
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
   * task's heap, and the ceiling a quarter of it or 1 GiB.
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
        settings.peek().get(Setting.REPORT, Path.class),
        vocabulary,
        conf,
        () -> runAndReport(conf));
  }

  private JoinReport runAndReport(Configuration conf) {
    Guesses guesses = canStartAgain() ? Guesses.ALL : Guesses.NONE;
    return PipeCopies.around(
        tmpDir(),
        conf,
        pipes ->
            Attempts.run(
                conf,
                pipes,
                guesses,
                (platform, run) -> {
                  Path output = outputToRead();
                  if (output != null) {
                    Publication.repair(output, run.conf());
                  }
                  return start(platform, run).run();
                }));
  }

  /** Whether a run that is given up leaves no row in the output. Only then may it guess. */
  abstract boolean canStartAgain();

  /** The result's place, if the request depends on what is there. */
  @Nullable Path outputToRead() {
    return null;
  }

  /** Samples the inputs and returns the plan, without running it. */
  public final JoinPlan explain(Configuration conf) {
    return PipeCopies.around(
        tmpDir(),
        conf,
        pipes ->
            Attempts.run(
                conf, pipes, Guesses.ALL, (platform, run) -> start(platform, run).explain()));
  }

  /**
   * Returns a configured job for the caller to submit. It writes straight to the sink and makes no
   * report. What needs a waiting client is avoided (broadcast, pruning) or refused (limits on
   * totals, side outputs, overwriting, one file or stream, a chain). The progress listener and the
   * scratch folder do not apply, and the job's number of reducers must stay as it is.
   */
  public final Job job(Configuration conf) {
    return Attempts.run(
        conf,
        Pipes.refused(),
        canStartAgain() ? Guesses.of(Guess.BUCKETS) : Guesses.NONE,
        (platform, run) -> start(platform, run).job());
  }

  abstract S self();

  abstract Request request(RunContext run) throws IOException, InterruptedException;

  /** The vocabulary of the report. */
  Vocabulary inOwnWords(Vocabulary users) {
    return users;
  }

  private JoinRun start(Platform platform, RunContext run)
      throws IOException, InterruptedException {
    Instant started = Instant.now();
    given.forget();
    return new JoinRun(platform, run, request(run), started);
  }

  /** The step that was added last. */
  abstract StepBuilder<?> step();

  private @Nullable Path tmpDir() {
    return settings.peek().get(Setting.TMP_DIR, Path.class);
  }

  /** What has been said so far, for one run. */
  final <B> JoinDefinition<B> define(Operation operation, List<StepDefinition<B>> steps) {
    return new JoinDefinition<>(
        operation, steps, settings.build(), inOwnWords(vocabulary), progress);
  }
}
