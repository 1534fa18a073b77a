package dev.tagjoin.internal.operator.match;

import static java.util.Objects.requireNonNull;

import com.google.common.io.Closer;
import dev.tagjoin.internal.chain.CarriedRows;
import dev.tagjoin.internal.hadoop.commit.TaskContext;
import dev.tagjoin.internal.message.Display;
import dev.tagjoin.internal.operator.io.ResultTarget;
import dev.tagjoin.internal.operator.io.ResultWriter;
import dev.tagjoin.internal.vector.Batch;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The output of each job of a match but the last. It sorts the rows into folders of blocks, by the
 * job that needs them next.
 *
 * @param leftWidth the number of the left side's vectors
 * @param isLastRule whether a leftover is final, since no rule follows
 */
public record Handover(int leftWidth, boolean isLastRule) implements ResultTarget {
  /** Names the folder of finished rows, which the last job copies into the result. */
  public static final String SETTLED = "settled";

  /** Returns the name of the folder of a source's rows with an outcome. */
  public static String folderOf(Outcome outcome, int source) {
    return Display.name(outcome) + "-" + source;
  }

  /**
   * Returns the source of a batch's lone rows. Each row has its place, so only the other side is
   * all null.
   */
  static int sourceOf(Batch batch, int leftWidth) {
    return Arrays.stream(batch.columns, 0, leftWidth).allMatch(column -> column.isNull(0)) ? 1 : 0;
  }

  /** Returns one source's vectors of a batch. */
  static Batch columnsOf(int source, Batch batch, int leftWidth) {
    Batch own =
        new Batch(source == 0 ? leftWidth : batch.columns.length - Outcome.VECTORS - leftWidth);
    System.arraycopy(batch.columns, source * leftWidth, own.columns, 0, own.columns.length);
    own.size = batch.size;
    return own;
  }

  @Override
  public ResultWriter open(TaskContext context, @Nullable Path part) {
    return new Writer(context, requireNonNull(part));
  }

  private final class Writer implements ResultWriter {
    private final TaskContext context;
    private final Path part;
    private final Map<String, ResultWriter> files = new HashMap<>();
    private final Closer closer = Closer.create();

    Writer(TaskContext context, Path part) {
      this.context = context;
      this.part = part;
    }

    @Override
    public void write(Batch batch, Runnable onRow) throws Exception {
      Outcome outcome = Outcome.of(batch);
      if (outcome == Outcome.OPEN || (outcome == Outcome.LEFT_OVER && !isLastRule)) {
        int source = sourceOf(batch, leftWidth);
        fileIn(folderOf(outcome, source)).write(columnsOf(source, batch, leftWidth), onRow);
      } else {
        fileIn(SETTLED).write(batch, onRow);
      }
    }

    private ResultWriter fileIn(String folder) throws IOException, InterruptedException {
      ResultWriter file = files.get(folder);
      if (file == null) {
        Path path = new Path(new Path(part.getParent(), folder), part.getName());
        file = closer.register(CarriedRows.output().open(context, path));
        files.put(folder, file);
      }
      return file;
    }

    /** None of its rows is in the result yet, so none counts against a limit on those. */
    @Override
    public long written() {
      return 0;
    }

    @Override
    public void close() throws IOException {
      closer.close();
    }
  }
}
