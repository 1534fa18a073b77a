package dev.tagjoin.internal.task;

import com.google.common.collect.Sets;
import com.google.common.io.Closeables;
import com.google.common.io.Closer;
import dev.tagjoin.internal.buildside.BatchRows;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.hash.BloomFilter;
import dev.tagjoin.internal.memory.MemoryAccount;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.operator.io.ResultWriter;
import dev.tagjoin.internal.operator.io.SourceReader;
import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.stage.Sizes;
import dev.tagjoin.internal.storage.CarriedFile;
import dev.tagjoin.internal.storage.FileRange;
import dev.tagjoin.internal.storage.Parts;
import dev.tagjoin.internal.storage.Spills;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.internal.tally.SourceTally;
import dev.tagjoin.internal.tally.Tally;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.IntPredicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.MapContext;
import org.apache.hadoop.mapreduce.ReduceContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * One attempt of a map or reduce task, or the client's share of a job: its steps, its output and
 * its scratch files.
 */
public final class Task {
  /** Stands for the shuffle where there is none. */
  public static final Sender NO_SHUFFLE =
      (source, rows) -> {
        throw new IllegalStateException("No row can reach a shuffle from here.");
      };

  private static final String COUNTER_GROUP = "tagjoin";

  private final TaskAttemptContext attempt;
  private final TaskContext context;
  private final TaskSpec spec;
  private final Map<Integer, Lookup> lookups;
  private final List<StepRun> steps = new ArrayList<>();
  private final StepRun main;
  private final Spills spills;
  private final Set<KeyedInput> configured = Sets.newIdentityHashSet();
  private Sender sender = NO_SHUFFLE;
  private @Nullable ResultWriter output;
  private long bytesRead;
  private long buildMemory;

  /** The work of a task. */
  public interface Body {
    void run(Task task) throws IOException, InterruptedException;
  }

  /** Sends rows to the shuffle. */
  public interface Sender {
    /** Sends those of a batch that can match. */
    void send(int source, BatchRows rows) throws IOException, InterruptedException;
  }

  /** {@code lookups} are those that this process has already, by their step's index. */
  public Task(
      TaskAttemptContext attempt, TaskSpec spec, Map<Integer, Lookup> lookups, Runnable heartbeat) {
    this.attempt = attempt;
    Sizes sizes = spec.exchange().sizes();
    context = new TaskContext(attempt.getConfiguration(), attempt, new MemoryAccount(sizes.heap()));
    context
        .memory()
        .charge(
            attempt instanceof ReduceContext
                ? (long) (sizes.heap() * Sizes.SHUFFLE_INPUT_SHARE)
                : sizes.sortBuffer());
    this.spec = spec;
    this.lookups = lookups;
    spills = new Spills(context.getConfiguration(), context.getTaskAttemptID().toString());
    for (int place = 0; place < spec.steps().size(); place++) {
      steps.add(new StepRun(this, place, heartbeat));
    }
    main = steps.get(spec.mainStep());
  }

  /** Runs a task so that whatever it throws reaches the client. */
  public static void run(TaskAttemptContext context, Body body)
      throws IOException, InterruptedException {
    Configuration conf = context.getConfiguration();
    EmbeddedChannel live = EmbeddedChannel.of(conf);
    if (live == null) {
      TaskSpec spec = TaskSpec.load(conf);
      try {
        new Task(context, spec, Map.of(), context::progress).completeAttempt(body);
      } catch (IOException | RuntimeException | LinkageError | OutOfMemoryError e) {
        Failures.store(e, spec.folders(), context);
        throw e;
      }
    } else if (live.failure() == null) {
      Runnable heartbeat =
          () -> {
            context.progress();
            if (live.failure() != null) {
              throw new CancellationException();
            }
          };
      live.begin(context);
      try {
        new Task(context, TaskSpec.load(conf), live.lookups(), heartbeat).completeAttempt(body);
      } catch (Throwable e) {
        // Not thrown on: the local runner would leak the task's reporter thread.
        live.fail(e);
      }
      live.end(context);
    }
  }

  private void completeAttempt(Body body) throws IOException, InterruptedException {
    Tally[] tallies;
    Heartbeat beats = Heartbeat.start(steps, context);
    try (beats) {
      tallies = complete(body);
    }
    for (StepRun step : steps) {
      step.exportProbes();
    }
    context
        .getCounter(COUNTER_GROUP, "OUTPUT_ROWS")
        .increment(tallies[tallies.length - 1].outputRows);
    for (Tally tally : tallies) {
      for (SourceTally source : tally.sources) {
        context.getCounter(COUNTER_GROUP, "REJECTED_ROWS").increment(source.rejected);
        context.getCounter(COUNTER_GROUP, "ROWS_WITHOUT_PARTNER").increment(source.lone());
      }
    }
    if (spec.folders().work() != null) {
      Storage.write(
          Parts.of(spec.folders().notes(), Folders.TALLIES, context),
          Shipping.toBytes(tallies),
          conf());
    }
  }

  /** Does the work, closes the outputs, and returns the counts of each step. */
  public Tally[] complete(Body body) throws IOException, InterruptedException {
    Closer closer = Closer.create();
    try (closer) {
      closer.register(spills);
      closer.register(() -> Closeables.close(output, false));
      steps.forEach(step -> closer.register(step.matchOutput));
      body.run(this);
    }
    matchOutput().tally().spilledBytes = spills.bytes();

    return steps.stream().map(step -> step.matchOutput.tally()).toArray(Tally[]::new);
  }

  /** Creates the task's part of the result, which otherwise waits for the first row. */
  public ResultWriter output() throws IOException, InterruptedException {
    if (output == null) {
      Path folder = spec.folders().result();
      output =
          spec.output()
              .open(
                  context,
                  folder == null || !spec.output().namesParts()
                      ? folder
                      : Parts.of(folder, "", context));
    }
    return output;
  }

  /** Returns what a map task reads. */
  public List<Assignment> assignments() throws IOException {
    return ((MapInput) ((MapContext<?, ?, ?, ?>) attempt).getInputSplit()).assignments(conf());
  }

  /**
   * Reads a chunk and takes its rows through the steps. Those that reach the shuffle go to {@code
   * shuffle}.
   */
  public void read(Assignment part, Sender shuffle) throws IOException, InterruptedException {
    sender = shuffle;
    StepRun step = steps.get(part.step());
    if (part.source() == Assignment.SETTLED) {
      resume(step, part.chunk());
      return;
    }
    List<Integer> sources = part.sources();
    List<KeyedInput> inputs =
        sources.stream().map(source -> step.step.join().sources().get(source).input()).toList();
    inputs.forEach(this::configure);
    Runnable onRow = step.matchOutput::tick;
    try (SourceReader reader = inputs.get(0).read(inputs, part.chunk(), context)) {
      for (boolean more = true; more; report(Math.min(part.chunk().size(), reader.consumed()))) {
        try {
          KeyedBatch batch = reader.next(onRow);
          more = batch != null;
          if (batch != null) {
            step.matchOutput.tick(batch.records);
            step.accept(sources.get(reader.owner()), batch);
          }
        } catch (BadRow bad) {
          step.matchOutput.reject(sources.get(reader.owner()), bad);
        }
      }
      for (int owner = 0; owner < sources.size(); owner++) {
        step.matchOutput.tally().sources[sources.get(owner)].addPassedOver(reader, owner);
      }
    } catch (BadRow unopened) {
      step.matchOutput.reject(part.source(), unopened);
    }
    bytesRead += part.chunk().size();
  }

  private void resume(StepRun step, Chunk chunk) throws IOException, InterruptedException {
    try (CarriedFile.Reader file = new CarriedFile.Reader((FileRange) chunk, conf())) {
      for (Slice block = file.next(); block != null; block = file.next()) {
        step.matcher.resume(block);
        report(file.consumed());
      }
    }
    bytesRead += chunk.size();
  }

  /**
   * Joins one stored bucket, whose build rows are in a lookup. It does not read the sources that
   * are counted.
   */
  public void joinBucket(Lookup lookup, List<Assignment> parts, IntPredicate isCounted)
      throws IOException, InterruptedException {
    main.startBucket(lookup);
    for (Assignment part : parts) {
      if (isCounted.test(part.source())) {
        bytesRead += part.chunk().size();
      } else {
        read(part, NO_SHUFFLE);
      }
    }
    main.finishBucket();
  }

  // Hadoop asks how far a mapper is only when it wants a record. A cluster starts spare attempts of
  // tasks that seem to stand still.
  private void report(long bytesOfChunk) throws IOException, InterruptedException {
    if (attempt instanceof MapContext<?, ?, ?, ?> map) {
      ((MapInput) map.getInputSplit()).setRead(bytesRead + bytesOfChunk);
      map.nextKeyValue();
    }
  }

  /** Takes rows of the job's first step through the lookups, in the client. */
  public void stream(KeyedBatch batch) throws IOException, InterruptedException {
    steps.get(0).accept(steps.get(0).step.exchange().probeSource(), batch);
  }

  /** Fails, in the client, if a lookup repeats a key that must be unique. */
  public void checkLookups() throws IOException {
    for (StepRun step : steps) {
      if (step.step.isLookup()) {
        step.checkLookup();
      }
    }
  }

  /**
   * Settles, in the client, the rows whose fate only the sum of all tasks' counts can tell. Of a
   * lookup's keys it takes one of so many shares.
   */
  public void settle(Tally[] totals, int share, int shares)
      throws IOException, InterruptedException {
    for (int place = 0; place < totals.length; place++) {
      StepRun step = steps.get(place);
      if (step.step.isLookup()) {
        step.importProbes(totals[place]);
      }
    }
    // In order, since a step's late rows are still looked up by the next.
    for (int place = 0; place < totals.length; place++) {
      StepRun step = steps.get(place);
      if (step.step.isLookup()) {
        step.finishLookup(share, shares);
      } else if (!step.step.exchange().hotKeys().spreads().isEmpty()) {
        step.matcher.settle(totals[place]);
      }
    }
  }

  void configure(KeyedInput input) {
    if (configured.add(input)) {
      input.configure(conf());
    }
  }

  Lookup lookup(PlannedStep step) throws IOException {
    Lookup lookup = lookups.get(step.index());
    // Embedded tasks share one copy, so each is charged its own part of the heap's.
    double share =
        lookup == null
            ? 1
            : step.exchange().sizes().heap() / (double) Runtime.getRuntime().maxMemory();
    if (lookup == null) {
      lookup =
          Lookup.read(step, CacheFiles.find(spec.folders().lookup(step.index()), conf()), conf());
    }
    context.memory().charge((long) (lookup.memory() * Math.min(1, share)));
    return lookup;
  }

  /** Returns the job's Bloom filter, of which embedded tasks share one copy. */
  public BloomFilter filter() throws IOException {
    EmbeddedChannel.Source<BloomFilter> file =
        () ->
            new BloomFilter(spec.exchange().filterWords())
                .addAll(Storage.open(CacheFiles.find(spec.folders().filter(), conf()), conf()));
    EmbeddedChannel live = EmbeddedChannel.of(conf());
    return live == null ? file.read() : live.filter(file);
  }

  StepRun step(int place) {
    return steps.get(place);
  }

  Sender sender() {
    return sender;
  }

  public TaskContext context() {
    return context;
  }

  /** Returns the task's number among those of its kind. */
  public int number() {
    return context.getTaskAttemptID().getTaskID().getId();
  }

  public Configuration conf() {
    return context.getConfiguration();
  }

  public TaskSpec spec() {
    return spec;
  }

  /** Returns the step that shuffles. */
  public PlannedStep mainStep() {
    return main.step;
  }

  /** Returns the operator of the step that shuffles. */
  public Matcher matcher() {
    return main.matcher;
  }

  /** Returns the output of the step that shuffles. */
  public MatchOutput matchOutput() {
    return main.matchOutput;
  }

  /**
   * Returns the bytes that the step which shuffles may hold, and reserves them on the first call.
   */
  public long buildMemory() {
    if (buildMemory == 0) {
      buildMemory = context.memory().reserve(spec.exchange().sizes().memory());
    }
    return buildMemory;
  }

  public Spills spills() {
    return spills;
  }
}
