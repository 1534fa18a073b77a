package dev.tagjoin.internal.engine.match;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import dev.tagjoin.internal.base.bytes.Slice;
import dev.tagjoin.internal.base.plan.Folders;
import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.rows.RowFormat;
import dev.tagjoin.internal.base.spec.JoinSpec;
import dev.tagjoin.internal.data.files.LineFile;
import dev.tagjoin.internal.data.text.CellStyle;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/** A task's files of unmatched and rejected rows, created when their first row comes. */
final class SideFiles implements Closeable {
  private static final CellStyle CSV = new CellStyle((byte) ',', false);

  private final JoinSpec join;
  private final Folders folders;
  private final TaskAttemptContext context;
  private final @Nullable LineFile[] unmatched;
  private final Closer closer = Closer.create();
  private @Nullable LineFile rejects;

  SideFiles(JoinSpec join, Folders folders, TaskAttemptContext context) {
    this.join = join;
    this.folders = folders;
    this.context = context;
    unmatched = new LineFile[join.size()];
  }

  void unmatched(int source, Slice row) throws IOException {
    if (folders.unmatched() == null) {
      return;
    }
    RowFormat format = join.sources().get(source).format();
    LineFile file = unmatched[source];
    if (file == null) {
      file = create(folders.unmatched(), join.name(source), format.header());
      unmatched[source] = file;
    }
    format.print(row, file.line());
    file.endLine();
  }

  void rejected(int source, BadRow bad) throws IOException {
    if (folders.rejects() == null) {
      return;
    }
    if (rejects == null) {
      rejects =
          create(
              folders.rejects(),
              "",
              CSV.header(List.of("source", "file", "position", "reason", "row")));
    }
    CSV.writeAll(
        List.of(
            join.name(source),
            bad.file(),
            Long.toString(bad.position()),
            join.checks().spell(bad.reason())),
        rejects.line());
    rejects.line().write(CSV.delimiter());
    CSV.write(Slice.of(requireNonNull(bad.content())), rejects.line());
    rejects.endLine();
  }

  private LineFile create(Path folder, String subfolder, byte[] header) throws IOException {
    return closer.register(
        new LineFile(
            LineFile.partOf(folder, subfolder, context), header, null, context.getConfiguration()));
  }

  @Override
  public void close() throws IOException {
    closer.close();
  }
}
