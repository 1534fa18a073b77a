package dev.tagjoin.internal.engine.task;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.plan.PlannedStep;
import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.rows.CarriedRow;
import dev.tagjoin.internal.base.rows.CountingWriter;
import dev.tagjoin.internal.base.rows.InputRow;
import dev.tagjoin.internal.base.rows.Link;
import dev.tagjoin.internal.base.rows.ResultWriter;
import dev.tagjoin.internal.engine.hold.Envelope;
import dev.tagjoin.internal.engine.hold.HashIndex;
import dev.tagjoin.internal.engine.match.IndexProbe;
import dev.tagjoin.internal.engine.match.Matcher;
import dev.tagjoin.internal.engine.match.Outcomes;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One step inside a task: it takes the rows of its sources, and hands its result to the next step
 * or to the output.
 */
final class StepRun {
  final PlannedStep step;
  final Outcomes outcomes;

  private final Task task;
  private final int place;
  private final ByteBuilder envelope = new ByteBuilder();
  private final Slice view = new Slice();
  private @Nullable HashIndex index;
  private @Nullable IndexProbe probe;
  private @Nullable WaitingViews waiting;
  // Whether the rows of its result stay in place until a batch of it, or of an earlier step, ends.
  private boolean lasting;
  private @Nullable StepRun follower;
  // The result so far that is being looked up. Its row is then empty, which spares packing and
  // unpacking it.
  private @Nullable Slice[] atHand = {};

  StepRun(Task task, int place, Runnable heartbeat) {
    this.task = task;
    this.place = place;
    step = task.spec().steps().get(place);
    outcomes =
        new Outcomes(
            step.join(), task.spec().folders(), task.context(), heartbeat, this::openResult);
  }

  /** Counts a row, and passes it on unless a null keeps it from matching. */
  void accept(int source, InputRow row, Task.RowTaker taker)
      throws IOException, InterruptedException {
    outcomes.tally().sources[source].read++;
    if (row.nullKey) {
      outcomes.nullKey(source, row.key, row.value);
      // This row was in no batch, so it will not last.
      flushFollower();
    } else {
      taker.take(row);
    }
  }

  /** The probe of a lookup, which is loaded for the first row that needs it. */
  IndexProbe probe() throws IOException {
    if (probe == null) {
      probe = new IndexProbe(index(), new Matcher(step, outcomes, 0), outcomes);
    }
    return probe;
  }

  HashIndex index() throws IOException {
    if (index == null) {
      index = task.lookup(step).share();
    }
    return index;
  }

  /** What takes the rows of a source that can match. */
  Task.RowTaker takerOf(int source) throws IOException {
    if (!step.isLookup()) {
      return task.shuffle();
    }
    if (source != step.plan().streamed()) {
      // The client has these rows already. They are read again only for the odd ones among them.
      return row -> {};
    }
    IndexProbe rows = probe();
    if (batches()) {
      lasting = true;
      rows.startBatches(!step.join().keepsLoneRows(source), this::flushFollower);
      return row -> rows.streamLater(row.key, row.value);
    }
    if (!step.join().rule().isPairwise()) {
      return row -> rows.stream(row.key, row.value);
    }
    return row -> {
      Envelope.write(row, Envelope.SOLE, false, 0, envelope);
      rows.stream(row.key, envelope.viewIn(view));
    };
  }

  private boolean batches() throws IOException {
    return index().outgrowsCache() && !step.join().rule().isPairwise();
  }

  /** Looks up the rows that wait for a full batch. */
  void flush() throws IOException, InterruptedException {
    if (probe != null) {
      probe.flush();
    }
  }

  private void flushFollower() throws IOException, InterruptedException {
    if (follower != null) {
      follower.flush();
      follower.flushFollower();
    }
  }

  /** What takes the result of the step before. */
  CountingWriter.Target intake() throws IOException {
    Link link = requireNonNull(step.join().link());
    task.configure(step.join().sources().get(0).format());
    StepRun before = task.step(place - 1);
    boolean needsBytes =
        !step.isLookup()
            || step.join().rule().condition() != null
            || task.spec().folders().unmatched() != null;
    boolean packs = needsBytes || (batches() && !before.lasting);
    lasting = !packs && before.lasting;
    before.follower = lasting ? this : null;
    waiting = lasting && batches() ? new WaitingViews(link.inputs(), width()) : null;
    boolean lean = !step.isLookup();
    CarriedRow carried = new CarriedRow(link, link.inputs());
    Task.RowTaker taker = takerOf(0);
    InputRow row = new InputRow();
    return rows -> {
      try {
        link.read(rows, row);
      } catch (BadRow bad) {
        outcomes.reject(0, bad);
        return;
      }
      if (packs) {
        carried.pack(rows, lean, row.value);
      } else if (waiting != null && !row.nullKey) {
        waiting.keep(requireNonNull(probe).nextPlace(), rows);
      } else if (atHand != rows) {
        atHand = rows;
      }
      accept(0, row, taker);
    };
  }

  private ResultWriter openResult() throws IOException, InterruptedException {
    Link link = step.join().link();
    boolean last = place == task.spec().steps().size() - 1;
    if (last && link == null) {
      return task.output();
    }
    ResultWriter output = last ? task.output() : null;
    CountingWriter.Target next = output != null ? output::write : task.step(place + 1).intake();
    int width = width();
    CountingWriter.Target relay =
        link == null ? widening(width, next) : appending(link, width, next);
    return output == null
        ? new CountingWriter(relay, () -> {})
        : new ResultWriter() {
          @Override
          public void write(@Nullable Slice[] rows) throws Exception {
            relay.write(rows);
          }

          @Override
          public long written() {
            return output.written();
          }

          @Override
          public void close() {}
        };
  }

  private int width() {
    List<PlannedStep> steps = task.spec().steps();
    return requireNonNull(steps.get(steps.size() - 1).join().link()).inputs() + 1;
  }

  private @Nullable Slice[] atHand() {
    int batched = waiting == null ? -1 : requireNonNull(probe).currentPlace();
    return batched < 0 ? atHand : requireNonNull(waiting).get(batched);
  }

  // The first step's rows get room for those of the later inputs.
  private static CountingWriter.Target widening(int width, CountingWriter.Target next) {
    @Nullable Slice[] all = new Slice[width];
    return rows -> {
      for (int input = 0; input < rows.length; input++) {
        put(rows[input], all, input);
      }
      next.write(all);
    };
  }

  private CountingWriter.Target appending(Link link, int width, CountingWriter.Target next) {
    CarriedRow carried = new CarriedRow(link, width);
    int input = link.inputs();
    return pair -> {
      Slice left = pair[0];
      @Nullable Slice[] all = left != null && left.length == 0 ? atHand() : carried.unpack(left);
      put(pair[1], all, input);
      next.write(all);
    };
  }

  // Storing a reference costs a collector barrier, and the views rarely change.
  static void put(@Nullable Slice row, @Nullable Slice[] all, int input) {
    if (all[input] != row) {
      all[input] = row;
    }
  }

  /** Adds to the tally how often each held key and row of a lookup was met. */
  void exportProbes() {
    if (index != null) {
      outcomes.tally().probes = index.exportProbes();
      outcomes.tally().hits = index.exportHits();
    }
  }
}
