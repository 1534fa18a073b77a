package dev.tagjoin.internal.task;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.BatchRows;
import dev.tagjoin.internal.buildside.BuildSide;
import dev.tagjoin.internal.buildside.Pairing;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.exchange.lookup.Lookup;
import dev.tagjoin.internal.hash.KeyTable;
import dev.tagjoin.internal.operator.MatchOutput;
import dev.tagjoin.internal.operator.Matcher;
import dev.tagjoin.internal.operator.PlannedStep;
import dev.tagjoin.internal.operator.io.ChainLink;
import dev.tagjoin.internal.operator.io.ForwardingWriter;
import dev.tagjoin.internal.operator.io.KeyedBatch;
import dev.tagjoin.internal.operator.io.ResultWriter;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One step inside a task: it takes the batches of its sources, and hands its result to the next
 * step or to the output.
 */
final class StepRun {
  final PlannedStep step;
  final MatchOutput matchOutput;
  final Matcher matcher;
  private final Task task;
  private final int place;
  private final BatchRows[] batches;
  private final List<UnaryOperator<KeyedBatch>> combiners;
  private final int[] keys = new int[Batch.MAX_ROWS];
  private @Nullable Probe probe;

  /** What the step needs to look rows up. */
  private record Probe(BuildSide side, KeyTable.Finder finder) {}

  StepRun(Task task, int place, Runnable heartbeat) {
    this.task = task;
    this.place = place;
    step = task.spec().steps().get(place);
    matchOutput =
        new MatchOutput(
            step.join(), task.spec().folders(), task.context(), heartbeat, this::openResult);
    matcher = step.join().operator().start(step, matchOutput);
    combiners =
        IntStream.range(0, step.join().size()).mapToObj(step.join().operator()::combiner).toList();
    batches = new BatchRows[step.join().size()];
    Arrays.setAll(batches, source -> new BatchRows(step.join().rowType(source).width()));
  }

  /** Counts a batch and joins it, or sends it to the shuffle. Nothing views it afterwards. */
  void accept(int source, KeyedBatch batch) throws IOException, InterruptedException {
    matchOutput.tally().sources[source].read += batch.size();
    BatchRows rows = batches[source].show(batch);
    boolean looksUp = step.isLookup() || probe != null;
    if (looksUp && source == step.exchange().probeSource()) {
      lookUp(rows, batch);
    } else {
      // The client has a lookup's build rows already. They are read again only for the odd ones
      // among them.
      boolean hasOddRows = batch.nullKeyCount > 0 && !step.holdsNullKeys();
      for (int row = 0; hasOddRows && row < batch.size(); row++) {
        if (batch.nullKeys[row]) {
          matcher.nullKey(source, rows, row);
        }
      }
      if (!looksUp) {
        // The rows with null keys are written from the batch as it came.
        matchOutput.flush();
        task.sender().send(source, rows.show(combiners.get(source).apply(batch)));
      }
    }
    matchOutput.flush();
  }

  private void lookUp(BatchRows rows, KeyedBatch batch) throws IOException, InterruptedException {
    Probe own = probe();
    own.finder.find(batch.keys, batch.size(), keys);
    for (int row = 0; batch.nullKeyCount > 0 && row < batch.size(); row++) {
      keys[row] = batch.nullKeys[row] ? Matcher.NULL_KEY : keys[row];
    }
    matcher.probe(own.side, rows, 0, batch.size(), keys);
  }

  // A lookup is loaded for the first row that needs it.
  private Probe probe() throws IOException {
    if (probe == null) {
      probe = probeOf(task.lookup(step));
    }
    return probe;
  }

  private Probe probeOf(Lookup lookup) {
    BuildSide side = lookup.share();
    return new Probe(side, side.index().finder());
  }

  /** Looks rows up in one stored bucket, until {@link #finishBucket}. */
  void startBucket(Lookup lookup) throws IOException {
    probe = probeOf(lookup);
    checkLookup();
  }

  void finishBucket() throws IOException, InterruptedException {
    finishLookup(0, 1);
    probe = null;
  }

  /** Returns the writer that feeds this step with the result of the step before. */
  private ResultWriter intake() {
    task.configure(step.join().sources().get(0).input());
    ChainLink.Keyer keyer = requireNonNull(step.join().link()).open();
    Queue<BadRow> badRows = new ArrayDeque<>();
    Runnable onRow = matchOutput::tick;
    return new ForwardingWriter(
        soFar -> {
          KeyedBatch batch = keyer.apply(soFar, badRows, onRow);
          while (!badRows.isEmpty()) {
            matchOutput.reject(0, badRows.remove());
          }
          accept(0, batch);
        },
        () -> {});
  }

  private ResultWriter openResult() throws IOException, InterruptedException {
    return place == task.spec().steps().size() - 1 ? task.output() : task.step(place + 1).intake();
  }

  /** Fails if a lookup repeats a key that must be unique. */
  void checkLookup() throws IOException {
    matcher.checkUnique(probe().side);
  }

  /** Adds to the tally how often each build key and row of a lookup was met. */
  void exportProbes() throws IOException {
    if (probe != null) {
      matchOutput.tally().probes = probe.side.probes();
      if (step.join().needs().isPairwise()) {
        matchOutput.tally().hits = pairing().exportHits();
      }
    }
  }

  /** Takes the sums of those counts over all tasks. */
  void importProbes(Tally total) throws IOException {
    probe().side.importProbes(total.probes);
    if (step.join().needs().isPairwise()) {
      pairing().importHits(total.hits);
    }
  }

  private Pairing pairing() throws IOException {
    return probe()
        .side
        .pairing(step.join().needs().rowOrder(), step.exchange().buildSources().get(0));
  }

  /** Ends one of so many equal shares of a lookup's keys. */
  void finishLookup(int share, int shares) throws IOException, InterruptedException {
    Probe own = probe();
    long count = own.side.index().keyCount();
    for (int key = (int) (count * share / shares), end = (int) (count * (share + 1) / shares);
        key < end;
        key += Batch.MAX_ROWS) {
      finishKeys(own.side, key, Math.min(end, key + Batch.MAX_ROWS));
    }
    matchOutput.flush();
  }

  private void finishKeys(BuildSide side, int from, int to)
      throws IOException, InterruptedException {
    for (int key = from; key < to; key++) {
      matchOutput.tick();
      matcher.finish(side, key);
    }
  }
}
