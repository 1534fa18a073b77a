package dev.tagjoin.internal.operator;

import com.google.common.io.Closer;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.operator.io.ResultWriter;
import dev.tagjoin.internal.operator.io.RowCursor;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.tally.SourceTally;
import dev.tagjoin.internal.tally.Tally;
import dev.tagjoin.internal.type.UnfitValue;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.result.CheckFailedException;
import dev.tagjoin.result.JoinException;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes and counts what a task decides in one step, and stops it when a check fails. */
public final class MatchOutput implements Closeable {
  private static final int TICKS_PER_BEAT = 1 << 12;

  private final JoinSpec join;
  private final Folders folders;
  private final Tally tally;
  private final TaskContext context;
  private final Runnable heartbeat;
  private final Opener next;
  private final long maxOutputRows;
  private final @Nullable UnaryOperator<Batch> refinement;
  private final Matches matches;
  private final SideFiles sideFiles;
  private final List<Matches> waiting = new ArrayList<>();
  private final List<Flush> flushes = new ArrayList<>();
  private final Closer files = Closer.create();
  private final Runnable onRow = this::startRow;
  private final Slice key = new Slice();
  private @Nullable ResultWriter writer;
  private int rowsSeen;
  private int ticks;

  /** Opens what takes the step's rows: the next step, or the job's output. */
  public interface Opener {
    ResultWriter open() throws IOException, InterruptedException;
  }

  /** Tells the keys that the rows of a batch came from. */
  public interface Origin {
    Slice keyOf(long row) throws IOException;
  }

  /** Writes rows that an operator has built itself. */
  public interface Flush {
    void run() throws IOException, InterruptedException;
  }

  public MatchOutput(
      JoinSpec join, Folders folders, TaskContext context, Runnable heartbeat, Opener next) {
    this.join = join;
    this.folders = folders;
    this.context = context;
    this.heartbeat = heartbeat;
    this.next = next;
    tally = join.newTally();
    maxOutputRows = join.checks().maxOutputRows();
    refinement = join.refinement() == null ? null : join.refinement().start(tally);
    matches = collect(join.size(), this::write);
    sideFiles = files.register(new SideFiles(join, folders, context));
  }

  /** Returns further matches of the first so many sources, which {@link #flush} flushes too. */
  public Matches collect(int sources, Matches.Target target) {
    Matches more =
        new Matches(IntStream.range(0, sources).mapToObj(join::rowType).toList(), target);
    waiting.add(more);
    return more;
  }

  /** Lets {@link #flush} write an operator's own rows too, after all matches. */
  public void whenFlushed(Flush flush) {
    flushes.add(flush);
  }

  /** Closes an operator's own file with the task's other files. */
  public <C extends Closeable> C closeLater(C file) {
    return files.register(file);
  }

  public Folders folders() {
    return folders;
  }

  public TaskContext context() {
    return context;
  }

  public Tally tally() {
    return tally;
  }

  /** Counts a unit of work, so that Hadoop sees progress and a cancelled job stops. */
  public void tick() {
    tick(1);
  }

  public void tick(int units) {
    ticks += units;
    if (ticks >= TICKS_PER_BEAT) {
      ticks = 0;
      heartbeat.run();
    }
  }

  /**
   * Lets the next tick beat. Any thread may call it. A tick under way may overwrite the request,
   * which is harmless since it is repeated.
   */
  public void beatSoon() {
    ticks = TICKS_PER_BEAT;
  }

  /** Returns the rows of all sources that wait to be written. */
  Matches matches() {
    return matches;
  }

  /** Writes the rows that wait. Their stores may change only after this. */
  public void flush() throws IOException, InterruptedException {
    for (int index = 0; index < waiting.size(); index++) {
      waiting.get(index).flush();
    }
    for (int index = 0; index < flushes.size(); index++) {
      flushes.get(index).run();
    }
    sideFiles.flush();
  }

  private ResultWriter writer() throws IOException, InterruptedException {
    if (writer == null) {
      writer = next.open();
    }
    return writer;
  }

  /** Passes on rows of the result. An error names a key that they came from. */
  public void write(Batch batch, Origin origin) throws IOException, InterruptedException {
    ResultWriter out = writer();
    long before = out.written();
    rowsSeen = 0;
    try {
      out.write(refinement == null ? batch : refinement.apply(batch), onRow);
    } catch (Exception e) {
      // Only a writer of the user's records tells which row it was at.
      throw failedOn(rowsSeen == 0 ? null : origin.keyOf(rowsSeen - 1), e);
    }
    tick(batch.size);
    if (out.written() > maxOutputRows) {
      throw tooMuchOutput(origin.keyOf(maxOutputRows - before));
    }
  }

  /** Removes the row with this id from the table that the result is added to. */
  public void delete(long rowId) throws IOException, InterruptedException {
    writer().delete(rowId);
  }

  private void startRow() {
    rowsSeen++;
    tick();
  }

  private CheckFailedException tooMuchOutput(Slice atKey) {
    return join.checks()
        .tooMuchOutput(
            !join.keyStyle().hasKey()
                ? ""
                : " It passed the limit at the key " + show(atKey) + ".");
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
            tick();
            if (out.written() > maxOutputRows) {
              throw tooMuchOutput(groupKey);
            }
          });
    } catch (Exception e) {
      throw failedOn(groupKey, e);
    }
  }

  /** Returns the error for an exception from a user's function or from the output. */
  public RuntimeException failedOn(@Nullable Slice atKey, Exception cause) {
    if (cause instanceof UnfitValue unfit) {
      return unfit.toError();
    }
    if (cause instanceof JoinException || cause instanceof CancellationException) {
      return (RuntimeException) cause;
    }
    return new JoinException(
        Message.of(
                "The join failed%s: ",
                atKey == null || !join.keyStyle().hasKey() ? "" : " at the key " + show(atKey))
            + Display.plain(cause.toString()),
        cause);
  }

  /** Counts so many unmatched rows, which have the key of the row with this id. */
  public void countUnmatched(int source, RowStore rows, int id, long count) throws IOException {
    SourceTally own = tally.sources[source];
    own.unmatched += count;
    if (own.unmatchedKeys.wantsNext()) {
      own.unmatchedKeys.offer(rows.key(id, key));
    }
  }

  /** Adds a row to the folder of unmatched rows, if the run has one. */
  public void writeUnmatched(int source, RowStore rows, int id)
      throws IOException, InterruptedException {
    sideFiles.unmatched(source, rows, id);
  }

  /** Skips a bad row, or fails if the join may not. */
  public void reject(int source, BadRow bad) throws IOException {
    if (bad.content() == null || tally.rejected() >= join.checks().maxBadRows()) {
      throw join.checks().toError(bad, join.name(source), context.getConfiguration());
    }
    tally.sources[source].read++;
    tally.sources[source].rejected++;
    if (tally.badRow == null) {
      tally.badRow = bad.withoutCause();
      tally.badRowSource = source;
    }
    sideFiles.rejected(source, bad);
  }

  /** Returns a key as a message quotes it. */
  public String show(Slice anyKey) {
    return Display.quoted(join.keyStyle().show(anyKey));
  }

  @Override
  public void close() throws IOException {
    try (files) {
      tally.outputRows = writer == null ? 0 : writer.written();
    }
  }
}
