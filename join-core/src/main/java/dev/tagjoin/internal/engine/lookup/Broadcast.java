package dev.tagjoin.internal.engine.lookup;

import dev.tagjoin.internal.base.bytes.ByteBuilder;
import dev.tagjoin.internal.base.plan.TaskSpec;
import dev.tagjoin.internal.base.rows.BadRow;
import dev.tagjoin.internal.base.rows.Chunk;
import dev.tagjoin.internal.base.rows.Listing;
import dev.tagjoin.internal.data.files.Storage;
import dev.tagjoin.internal.engine.hold.Frames;
import dev.tagjoin.internal.engine.hold.HashIndex;
import dev.tagjoin.internal.engine.match.IndexProbe;
import dev.tagjoin.internal.engine.match.Matcher;
import dev.tagjoin.internal.engine.match.Outcomes;
import dev.tagjoin.internal.engine.tally.Tally;
import dev.tagjoin.internal.engine.task.ClientScan;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * The client's side of a broadcast. It reads the held sources before the job, which shows whether
 * they fit, and settles their counts after it.
 */
public final class Broadcast {
  private static final int BLOCK = 1 << 16;

  private final TaskSpec spec;
  private final TaskAttemptContext context;
  private final HashIndex table;
  private final ByteBuilder block = new ByteBuilder();

  public Broadcast(TaskSpec spec, TaskAttemptContext context) {
    this.spec = spec;
    this.context = context;
    table = new HashIndex(spec.join().size());
  }

  /** Stores the held rows for the mappers; false if they outgrow the memory budget. */
  public boolean prepare(List<Listing> listings) throws IOException, InterruptedException {
    try (DataOutputStream out =
        new DataOutputStream(
            Storage.create(spec.folders().broadcastRows(), context.getConfiguration()))) {
      for (int source : spec.plan().held()) {
        if (!store(source, listings.get(source), out)) {
          return false;
        }
      }
    }
    probe(new Tally(spec)).checkUnique();
    return true;
  }

  private boolean store(int source, Listing listing, DataOutputStream out)
      throws IOException, InterruptedException {
    ClientScan scan = new ClientScan(spec.join().sources().get(source).format(), context);
    ClientScan.Visitor keep =
        row -> {
          if (!row.nullKey) {
            Frames.append(block, row.key, row.value);
          }
          return block.length() < BLOCK || flush(source, out);
        };
    try {
      for (Chunk chunk : listing.chunks(Long.MAX_VALUE)) {
        if (!scan.read(chunk, Long.MAX_VALUE, keep)) {
          return false;
        }
      }
    } catch (BadRow unreadable) {
      throw unreadable.toError(spec.join().name(source), "", context.getConfiguration());
    }
    return flush(source, out);
  }

  private boolean flush(int source, DataOutputStream out) throws IOException {
    out.write(source);
    out.writeInt(block.length());
    out.write(block.array(), 0, block.length());
    table.add(source, block.array(), 0, block.length());
    block.clear();
    return table.memory() <= spec.plan().sizes().memory();
  }

  /** Builds a table with the same keys and rows, in the same order, as the client's. */
  static HashIndex load(TaskSpec spec, Configuration conf) throws IOException {
    HashIndex loaded = new HashIndex(spec.join().size());
    ByteBuilder frames = new ByteBuilder();
    try (DataInputStream in = Storage.open(spec.folders().broadcastRows(), conf)) {
      for (int source = in.read(); source >= 0; source = in.read()) {
        frames.clear();
        frames.readFrom(in, in.readInt());
        loaded.add(source, frames.array(), 0, frames.length());
      }
    }
    return loaded;
  }

  /** Adds to the mappers' total what only all of them together know: which held rows matched. */
  public void settle(Tally total) throws IOException, InterruptedException {
    table.importProbes(total.probes);
    probe(total).finish(false);
  }

  private IndexProbe probe(Tally tally) {
    Outcomes outcomes = new Outcomes(spec, tally, context, () -> {});
    return new IndexProbe(table, new Matcher(spec, outcomes, 0, null), outcomes);
  }
}
