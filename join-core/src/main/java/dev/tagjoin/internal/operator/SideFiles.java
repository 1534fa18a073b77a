package dev.tagjoin.internal.operator;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.io.Closer;
import dev.tagjoin.internal.buildside.RowStore;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.split.BadRow;
import dev.tagjoin.internal.connector.text.CellStyle;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.operator.io.ResultWriter;
import dev.tagjoin.internal.stage.Folders;
import dev.tagjoin.internal.storage.LineFile;
import dev.tagjoin.internal.storage.Parts;
import dev.tagjoin.internal.vector.Batch;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A task's files of unmatched and rejected rows, created when their first row comes. */
final class SideFiles implements Closeable {
  private static final CellStyle CSV = new CellStyle(",", false);

  private final JoinSpec join;
  private final Folders folders;
  private final TaskContext context;
  private final @Nullable Matches[] unmatched;
  private final Closer closer = Closer.create();
  private @Nullable LineFile rejects;

  SideFiles(JoinSpec join, Folders folders, TaskContext context) {
    this.join = join;
    this.folders = folders;
    this.context = context;
    unmatched = new Matches[join.size()];
  }

  void unmatched(int source, RowStore rows, int id) throws IOException, InterruptedException {
    if (folders.unmatched() == null) {
      return;
    }
    Matches waiting = unmatched[source];
    if (waiting == null) {
      SourceSpec own = join.sources().get(source);
      String subfolder = (join.label().isEmpty() ? "" : join.label() + "/") + own.name();
      ResultWriter file =
          closer.register(
              own.input()
                  .unmatched()
                  .open(context, Parts.of(folders.unmatched(), subfolder, context)));
      waiting = new Matches(List.of(join.rowType(source)), (batch, origin) -> write(batch, file));
      unmatched[source] = waiting;
    }
    waiting.addAlone(0, rows, id);
  }

  private static void write(Batch batch, ResultWriter file) throws IOException {
    try {
      file.write(batch, () -> {});
    } catch (Exception e) {
      Throwables.throwIfInstanceOf(e, IOException.class);
      Throwables.throwIfUnchecked(e);
      throw new IOException(e);
    }
  }

  void flush() throws IOException, InterruptedException {
    for (Matches waiting : unmatched) {
      if (waiting != null) {
        waiting.flush();
      }
    }
  }

  void rejected(int source, BadRow bad) throws IOException {
    if (folders.rejects() == null) {
      return;
    }
    if (rejects == null) {
      rejects =
          closer.register(
              new LineFile(
                  Parts.of(folders.rejects(), join.label(), context),
                  CSV.header(List.of("source", "file", "position", "reason", "row")),
                  null,
                  context.getConfiguration()));
    }
    CSV.writeAll(
        List.of(
            join.name(source),
            bad.file(),
            Long.toString(bad.position()),
            join.checks().spell(bad.reason())),
        rejects.line());
    CSV.separate(rejects.line());
    CSV.write(Slice.of(requireNonNull(bad.content())), rejects.line());
    rejects.endLine();
  }

  @Override
  public void close() throws IOException {
    closer.close();
  }
}
