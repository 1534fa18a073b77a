package dev.tagjoin.internal.operator;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.buildside.SerializedRows;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.key.KeyStyle;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.operator.io.ResultWriter;
import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.operator.io.RowWriter;
import dev.tagjoin.internal.operator.join.DeferredMatches;
import dev.tagjoin.internal.plan.Operation;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.step.Checks;
import dev.tagjoin.internal.step.MatchRule;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.Vector;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.JoinException;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** Writes and counts what a task decides in one step, and stops it when a check fails. */
public final class MatchOutput implements Closeable {
  private static final int STEPS_PER_BEAT = 1 << 12;

  private final JoinSpec join;
  private final Folders folders;
  private final Tally tally;
  private final TaskAttemptContext context;
  private final Runnable heartbeat;
  private final Opener next;
  private final long maxOutputRows;
  private final boolean[] keepsLoneRows;
  private final Matches matches;
  private final SideFiles sideFiles;
  private final DeferredMatches deferred;
  private final Runnable afterEachRow = this::wroteRow;
  private final Slice key = new Slice();
  private @Nullable ResultWriter writer;
  private int rowsSeen;
  private int steps;

  /** Opens what takes the step's rows: the next step, or the job's output. */
  public interface Opener {
    ResultWriter open() throws IOException, InterruptedException;
  }

  public MatchOutput(
      JoinSpec join, Folders folders, TaskAttemptContext context, Runnable heartbeat, Opener next) {
    this.join = join;
    this.folders = folders;
    this.context = context;
    this.heartbeat = heartbeat;
    this.next = next;
    tally = new Tally(join);
    maxOutputRows = join.checks().maxOutputRows();
    keepsLoneRows = new boolean[join.size()];
    for (int source = 0; source < join.size(); source++) {
      keepsLoneRows[source] = join.keepsLoneRows(source);
    }
    matches =
        new Matches(IntStream.range(0, join.size()).mapToObj(join::rowType).toList(), this::write);
    sideFiles = new SideFiles(join, folders, context);
    deferred = new DeferredMatches(folders, context);
  }

  public Tally tally() {
    return tally;
  }

  /** Call for each unit of work, so that Hadoop sees progress and a cancelled job stops. */
  public void step() {
    step(1);
  }

  public void step(int units) {
    steps += units;
    if (steps >= STEPS_PER_BEAT) {
      steps = 0;
      heartbeat.run();
    }
  }

  /**
   * From any thread: lets the next step beat. Only a step under way can lose this, and then the
   * next call counts.
   */
  public void beatSoon() {
    steps = STEPS_PER_BEAT;
  }

  /** The rows of the result that wait to be written. */
  Matches matches() {
    return matches;
  }

  /** Writes the rows that wait. Their stores may change only after this. */
  public void flush() throws IOException, InterruptedException {
    matches.flush();
    sideFiles.flush();
  }

  /** Hears that no row follows. */
  public void finish() {
    try {
      if (writer != null) {
        writer.finish();
      }
    } catch (Exception e) {
      throw failedOn(null, e);
    }
  }

  private ResultWriter writer() throws IOException, InterruptedException {
    if (writer == null) {
      writer = next.open();
    }
    return writer;
  }

  private void write(Batch batch) throws IOException, InterruptedException {
    ResultWriter out = writer();
    long before = out.written();
    rowsSeen = 0;
    try {
      out.write(batch, afterEachRow);
    } catch (Exception e) {
      // Only a writer of the user's records tells which row it was at.
      throw failedOn(
          out instanceof RowWriter ? matches.keyOf(Math.min(rowsSeen, batch.size - 1)) : null, e);
    }
    step(batch.size);
    if (out.written() > maxOutputRows) {
      throw tooMuchOutput(matches.keyOf((int) Math.min(batch.size - 1, maxOutputRows - before)));
    }
  }

  private void wroteRow() {
    rowsSeen++;
    step();
  }

  private CheckFailedException tooMuchOutput(Slice atKey) {
    return join.checks()
        .tooMuchOutput(
            join.keyStyle() == KeyStyle.NONE
                ? ""
                : " It passed the limit at the key " + show(atKey) + ".");
  }

  /** Takes a left row that has a partner and is not written beside it. */
  void matchedLeft(RowStore rows, int id) throws IOException, InterruptedException {
    if (join.rule().yields() == MatchRule.Yield.MATCHED_LEFT_ROWS) {
      matches.addAlone(0, rows, id);
    }
  }

  /** Takes a single row once it is known how many partners it has. */
  void settle(int source, RowStore rows, int id, long partners)
      throws IOException, InterruptedException {
    if (partners == 0) {
      unmatched(source, rows, id);
      return;
    }
    tally.sources[source].matched++;
    if (partners > 1 && join.expectsOnePartner(source)) {
      throw twoPartners(source, rows, id);
    }
    if (source == 0) {
      tally.matches.addLeftRows(1, partners);
      matchedLeft(rows, id);
    }
  }

  /** Leaves such a row to the client. */
  void defer(int source, SerializedRows rows, int id, long partners) throws IOException {
    deferred.write(source, rows, id, partners);
  }

  /** Hands a key's rows to a cogroup's function. */
  public void writeGroup(Slice groupKey, IntFunction<RowCursor> rows)
      throws IOException, InterruptedException {
    ResultWriter out = writer();
    try {
      out.writeGroup(
          groupKey,
          rows,
          () -> {
            step();
            if (out.written() > maxOutputRows) {
              throw tooMuchOutput(groupKey);
            }
          });
    } catch (Exception e) {
      throw failedOn(groupKey, e);
    }
  }

  /** The error for an exception from a user's function or from the output. */
  RuntimeException failedOn(@Nullable Slice atKey, Exception cause) {
    if (cause instanceof UnfitValue unfit) {
      return unfit.toError();
    }
    if (cause instanceof JoinException || cause instanceof CancellationException) {
      return (RuntimeException) cause;
    }
    return new JoinException(
        "The join failed"
            + (atKey == null || join.keyStyle() == KeyStyle.NONE
                ? ""
                : " at the key " + show(atKey))
            + ": "
            + Display.plain(cause.toString()),
        cause);
  }

  /** Takes a row that has a key and no partner. */
  public void unmatched(int source, RowStore rows, int id)
      throws IOException, InterruptedException {
    countUnmatched(source, rows.key(id, key), 1);
    lone(source, rows, id);
  }

  void countUnmatched(int source, Slice loneKey, long rows) {
    tally.sources[source].unmatched += rows;
    tally.sources[source].unmatchedKeys.offer(loneKey);
  }

  /** Takes a row that a null keeps from matching. */
  public void nullKey(int source, RowStore rows, int id) throws IOException, InterruptedException {
    tally.sources[source].nullKey++;
    if (join.rule().yields() != MatchRule.Yield.GROUPS) {
      lone(source, rows, id);
      return;
    }
    sideFiles.unmatched(source, rows, id);
    Vector[] record = new Vector[1];
    rows.gather(new int[] {id}, 1, record, 0);
    List<Slice> own = List.of(requireNonNull(record[0].cell(0, new Slice())));
    writeGroup(
        rows.key(id, key),
        wanted -> {
          Iterator<Slice> all = (wanted == source ? own : List.<Slice>of()).iterator();
          return () -> all.hasNext() ? all.next() : null;
        });
  }

  /** Whether {@link #lone} does anything with this source's rows. */
  boolean wantsLoneRows(int source) {
    return keepsLoneRows[source] || folders.unmatched() != null;
  }

  void lone(int source, RowStore rows, int id) throws IOException, InterruptedException {
    sideFiles.unmatched(source, rows, id);
    if (keepsLoneRows[source]) {
      matches.addAlone(source, rows, id);
    }
  }

  /** Skips a bad row, or fails if the join may not. */
  public void reject(int source, BadRow bad) throws IOException {
    if (bad.content() == null || tally.rejected() >= join.checks().maxBadRows()) {
      throw bad.toError(
          join.name(source), join.checks().badRowAdvice(bad), context.getConfiguration());
    }
    tally.sources[source].read++;
    tally.sources[source].rejected++;
    if (tally.badRow == null) {
      tally.badRow = bad.withoutCause();
      tally.badRowSource = source;
    }
    sideFiles.rejected(source, bad);
  }

  CheckFailedException repeated(int source, Slice repeatedKey) {
    String rule =
        join.checks().operation() == Operation.APPLY
            ? ", so a change could not tell which one it means.\nRemove the repeated rows, or add a column to the key."
            : ", whose keys must be unique ("
                + Setting.UNIQUE
                + ").\nRemove the repeated rows, add a column to the key, or expect many.";
    return new CheckFailedException(
        "The key " + show(repeatedKey) + " is in more than one row of " + join.name(source) + rule,
        Checks.UNIQUE,
        join.name(source));
  }

  /** The error for a row that several rows of the other source have an equal claim to. */
  CheckFailedException twoPartners(int source, RowStore rows, int id) throws IOException {
    String remedy =
        !join.rule().choosesOne()
            ? "If each interval ends where the next starts, say which one has that point, as with "
                + Setting.CLOSED.to("low")
                + ". Otherwise mend the intervals that overlap, or expect many."
            : "Two rows share the chosen time. Remove one, add a column to the key, or expect many.";
    if (source == 1) {
      remedy =
          "Narrow "
              + (join.rule().choosesOne() ? "the match with " + Setting.TOLERANCE : "the intervals")
              + ", add a column to the key, or expect many.";
    }
    return new CheckFailedException(
        "A row of "
            + join.name(source)
            + (join.keyStyle() == KeyStyle.NONE ? "" : " with the key " + show(rows.key(id, key)))
            + " has more than one partner in "
            + join.name(1 - source)
            + ", and may have only one ("
            + Setting.UNIQUE
            + ").\n"
            + remedy,
        Checks.UNIQUE,
        join.name(1 - source));
  }

  private String show(Slice anyKey) {
    return Display.quoted(join.keyStyle().show(anyKey));
  }

  @Override
  public void close() throws IOException {
    try (sideFiles;
        deferred) {
      tally.outputRows = writer == null ? 0 : writer.written();
    }
  }
}
