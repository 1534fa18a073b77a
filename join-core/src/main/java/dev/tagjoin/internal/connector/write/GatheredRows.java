package dev.tagjoin.internal.connector.write;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.bytes.ByteBuilder;
import dev.tagjoin.internal.bytes.Slice;
import dev.tagjoin.internal.connector.format.BatchWriter;
import dev.tagjoin.internal.storage.Spills;
import dev.tagjoin.internal.vector.Batch;
import dev.tagjoin.internal.vector.BytesVector;
import dev.tagjoin.internal.vector.Layout;
import dev.tagjoin.internal.vector.RowBuffer;
import dev.tagjoin.internal.vector.RowCodec;
import dev.tagjoin.internal.vector.RowType;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * Gathers rows by group, past its budget in one scratch file, and gives them back group by group.
 */
public final class GatheredRows implements Closeable {
  private static final int BYTES_PER_GROUP = 64;

  private final long budget;
  private final Spills spills;
  private final Progressable task;
  private final RowType type;
  private final RowCodec codec;
  private final Slice view = new Slice();
  // Ordered, so that a view can find its group without a copy.
  private final Map<Slice, Group> groups = new TreeMap<>(Slice::compareTo);
  private @Nullable FileChannel scratch;
  private @Nullable Group last;
  private long gathered;

  /** Tells the group of each row. */
  public interface Namer {
    /** The view holds until the next call. */
    Slice nameOf(int row) throws IOException;
  }

  /**
   * Counted rows. Those in the scratch file are in blocks, each of which starts with where the one
   * before it is.
   */
  private static final class Group {
    final Slice name;
    ByteBuilder rows = new ByteBuilder(0);
    long lastBlock = -1;

    Group(Slice name) {
      this.name = name;
    }
  }

  public GatheredRows(List<Layout> layouts, long budget, TaskAttemptContext context) {
    this.budget = budget;
    task = context;
    type = RowType.of(layouts);
    codec = new RowCodec(type);
    spills = new Spills(context.getConfiguration(), context.getTaskAttemptID() + "-partitions");
  }

  /** Takes a batch's first columns. */
  public void add(Batch batch, Namer groupOf) throws IOException {
    BytesVector rows = codec.encode(batch);
    for (int row = 0; row < batch.size; row++) {
      Group group = find(groupOf.nameOf(row));
      gathered += rows.lengths[row] + (group.rows.length() == 0 ? BYTES_PER_GROUP : 1);
      group.rows.writeCounted(rows.view(row, view));
      if (gathered > budget) {
        spill();
      }
    }
  }

  private Group find(Slice name) {
    if (last == null || last.name.compareTo(name) != 0) {
      last = groups.get(name);
      if (last == null) {
        last = new Group(Slice.of(name.copy()));
        groups.put(last.name, last);
      }
    }
    return last;
  }

  private void spill() throws IOException {
    if (scratch == null) {
      scratch = spills.create();
    }
    for (Group group : groups.values()) {
      if (group.rows.length() > 0) {
        ByteBuffer head =
            ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                .putLong(group.lastBlock)
                .putInt(group.rows.length())
                .flip();
        group.lastBlock = scratch.position();
        spills.write(scratch, head);
        spills.write(scratch, ByteBuffer.wrap(group.rows.array(), 0, group.rows.length()));
        group.rows = new ByteBuilder(0);
      }
    }
    gathered = 0;
  }

  /** Returns the groups' names, in order. */
  public Set<Slice> names() {
    return groups.keySet();
  }

  /** Writes a group's rows and drops them. Nothing may be added after that. */
  public void drain(Slice name, BatchWriter out) throws IOException {
    RowBuffer buffer = new RowBuffer(type);
    Group group = requireNonNull(groups.get(name));
    ByteBuilder rows = group.rows;
    group.rows = new ByteBuilder(0);
    copy(rows, buffer, out);
    for (long block = group.lastBlock; block >= 0; ) {
      DataInputStream in =
          new DataInputStream(Channels.newInputStream(requireNonNull(scratch).position(block)));
      block = in.readLong();
      rows.clear();
      rows.readFrom(in, in.readInt());
      copy(rows, buffer, out);
    }
    if (!buffer.isEmpty()) {
      out.write(buffer.take());
    }
  }

  private void copy(ByteBuilder rows, RowBuffer buffer, BatchWriter out) throws IOException {
    task.progress();
    for (int at = 0; at < rows.length(); ) {
      at = view.setCounted(rows.array(), at);
      if (buffer.add(view)) {
        out.write(buffer.take());
      }
    }
  }

  @Override
  public void close() throws IOException {
    spills.close();
  }
}
