package dev.tagjoin.internal.planner;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.JoinSpec;
import dev.tagjoin.internal.operator.SourceSpec;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.operator.io.KeyedInput;
import dev.tagjoin.internal.plan.Request;
import dev.tagjoin.internal.step.Needs;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.task.SourceScan;
import dev.tagjoin.result.BadRowException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;

/**
 * A sample of each input of a join. A large input first gets only a glance, which tells its size.
 * That is enough for a lookup; a shuffle must also know its keys.
 */
public final class InputSamples {
  private static final int ROWS = 16_384;
  private static final long MAX_BYTES = 16 << 20;
  private static final int PLACES = 64;
  private static final long LARGE_BYTES = 1 << 20;
  private static final int ROWS_OF_A_GLANCE = 2048;
  private static final int PLACES_OF_A_GLANCE = 16;

  // A place in a file of columns costs a page and a dictionary of each, however few rows are read.
  private static final int COSTLY_PLACES_OF_A_GLANCE = 2;

  // The buffers of the reader, the shuffle, the spill and the writer each grow to hold the largest
  // row.
  private static final int COPIES_OF_A_ROW = 13;

  private final TaskContext context;
  private final int rows;
  private final int readers;
  private final IdentityHashMap<Request.Input, Sample> samples = new IdentityHashMap<>();
  private final IdentityHashMap<Request.Input, Wanted> glancedAt = new IdentityHashMap<>();

  /** Puts further work, such as lookups, between the rows that are read and their sample. */
  interface Route {
    SourceScan.Visitor to(SourceScan.Visitor sample) throws IOException;
  }

  public InputSamples(Request request, Machine machine, TaskContext context) throws IOException {
    this.context = context;
    readers = Machine.clientReaders(machine.fileBytes());
    long stored = request.listings().stream().mapToLong(Listing::size).sum();
    // A key is hot at a fifth of a reducer's load, so more reducers need a finer sample.
    long reducers =
        Math.max(
            Math.max(request.steps().get(0).tuning().reducers(), machine.reducers()),
            machine.isEmbedded() ? 0 : stored >> 29);
    rows = (int) Math.max(ROWS, 128 * Math.min(1000, reducers));
    List<Wanted> wanted = new ArrayList<>();
    for (Request.Step step : request.steps()) {
      int source = step.join().size() - step.inputs().size();
      for (Request.Input input : step.inputs()) {
        wanted.add(new Wanted(input, step.join(), source++));
      }
    }
    wanted.stream().filter(Wanted::isLarge).forEach(each -> glancedAt.put(each.input(), each));
    takeAll(wanted, this::take);
    // Where a filter or null keys leave few rows, a few places say too little of the others.
    takeAgain(
        wanted.stream()
            .map(Wanted::input)
            .filter(input -> requireNonNull(samples.get(input)).seen() < ROWS_OF_A_GLANCE * 0.5)
            .toList(),
        this::take);
  }

  /** Says to read about so many rows, spread over so many places of an input. */
  private record Effort(int places, int rows) {}

  private record Wanted(Request.Input input, JoinSpec join, int source) {
    // Only a full sample can tell how many pairs a condition is tried on.
    boolean isLarge() {
      return input.listing().size() > LARGE_BYTES && join.needs().rowOrder() != Needs.RowOrder.ANY;
    }
  }

  private void takeAll(List<Wanted> wanted, Parallel.Work<Wanted, Sample> way) throws IOException {
    for (List<Wanted> together : Lists.partition(wanted, readers)) {
      Iterator<Sample> taken = Parallel.map(together, way).iterator();
      together.forEach(each -> samples.put(each.input(), taken.next()));
    }
  }

  private Sample take(Wanted wanted) throws IOException, InterruptedException {
    JoinSpec join = wanted.join();
    KeyedInput input = join.sources().get(wanted.source()).input();
    Listing listing = wanted.input().listing();
    UnaryOperator<KeyedBatch> combiner = join.operator().combiner(wanted.source());
    Route combined = sample -> batch -> sample.visit(combiner.apply(batch));
    return glancedAt.containsKey(wanted.input())
        ? take(
            input,
            listing,
            join,
            new Effort(
                listing.hasCostlyWindows() ? COSTLY_PLACES_OF_A_GLANCE : PLACES_OF_A_GLANCE,
                ROWS_OF_A_GLANCE),
            combined)
        : take(input, listing, join, combined);
  }

  // Ranges come out only as even as the places that a sorted input was seen at.
  private static int places(JoinSpec join) {
    return join.needs().hasAxis() ? 4 * PLACES : PLACES;
  }

  /** Samples again those inputs that have had only a glance, and returns whether there were any. */
  boolean lookCloser(List<Request.Input> inputs) throws IOException {
    return takeAgain(inputs, this::takeKeys);
  }

  private boolean takeAgain(List<Request.Input> inputs, Parallel.Work<Wanted, Sample> way)
      throws IOException {
    List<Wanted> again = inputs.stream().map(glancedAt::remove).filter(Objects::nonNull).toList();
    takeAll(again, way);
    return !again.isEmpty();
  }

  // A file of columns is sampled by its keys alone, since a page of every column at every place can
  // be most of a wide file. The size of its rows then comes from the glance.
  private Sample takeKeys(Wanted wanted) throws IOException, InterruptedException {
    Listing listing = wanted.input().listing();
    if (!listing.hasCostlyWindows()) {
      return take(wanted);
    }
    KeyedInput keys = wanted.join().sources().get(wanted.source()).input().keysOnly();
    return take(keys, listing, wanted.join(), sample -> sample)
        .withSizeFrom(requireNonNull(samples.get(wanted.input())));
  }

  /** Samples a source that is no input, as the result so far is. */
  Sample take(JoinSpec join, int source, Listing listing) throws IOException, InterruptedException {
    return take(join.sources().get(source).input(), listing, join, sample -> sample);
  }

  /** Samples what a route makes of some rows, for this step. */
  Sample take(KeyedInput reading, Listing listing, JoinSpec join, Route route)
      throws IOException, InterruptedException {
    return take(reading, listing, join, new Effort(places(join), rows), route);
  }

  private Sample take(KeyedInput input, Listing listing, JoinSpec join, Effort effort, Route route)
      throws IOException, InterruptedException {
    List<Chunk> windows = listing.windows(effort.places);
    int count = Math.min(effort.places, windows.size());
    SourceScan scan = new SourceScan(input, context, () -> {});
    SampleCollector collector = new SampleCollector(join.needs().hasAxis());
    SourceScan.Visitor visitor = route.to(collector);
    for (int i = 0; i < count; i++) {
      collector.startWindow(effort.rows / count, MAX_BYTES / count);
      try {
        scan.read(
            windows.get((int) ((long) i * windows.size() / count)), effort.rows / count, visitor);
      } catch (BadRow | BadRowException unreadable) {
        // A window may start anywhere, so only the job can say that the input is bad.
        LoggerFactory.getLogger(InputSamples.class)
            .debug("Left a window out of the sample", unreadable);
      }
    }
    long stored = listing.size();
    return collector.toSample(stored, Math.max(1, stored / (double) Math.max(1, scan.consumed())));
  }

  List<Sample> of(Request.Step step) {
    return step.inputs().stream().map(samples::get).toList();
  }

  /** Returns whether the sample shows a repeated key in a step that guesses that there is none. */
  public boolean refutesGuessOf(Request.Step step) {
    return step.join().mask(SourceSpec::isGuessedUnique) != 0
        && of(step).stream().anyMatch(sample -> sample.keys().size() < sample.seen());
  }

  TaskContext context() {
    return context;
  }

  /** Returns what a task needs for the largest row that was seen. */
  public long memoryForLargestRow() {
    return COPIES_OF_A_ROW
        * samples.values().stream().mapToLong(sample -> sample.size().largest()).max().orElse(0);
  }
}
