package dev.tagjoin.internal.hadoop;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Longs;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import dev.tagjoin.internal.planner.JobInput;
import dev.tagjoin.internal.shipping.Shipping;
import dev.tagjoin.internal.storage.Parallel;
import dev.tagjoin.internal.task.Assignment;
import dev.tagjoin.internal.task.MapInput;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.Writable;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;

/** The parts that one map task reads. */
public final class AssignedSplit extends InputSplit implements Writable, MapInput {
  // Opening a file costs about as much as reading this.
  private static final long OPEN_COST = 64 << 10;
  private static final long MAX_CHUNKS = 100_000;

  private volatile long read;
  private byte[] stored = {};
  private long length;
  private String[] hosts = {};

  /** Creates an empty split, which Hadoop fills by {@link #readFields}. */
  public AssignedSplit() {}

  private AssignedSplit(List<Assignment> parts, Configuration conf) throws IOException {
    stored = Shipping.toBytes(parts.toArray(Assignment[]::new));
    length = parts.stream().mapToLong(part -> part.chunk().size()).sum();
    Optional<Chunk> largest =
        parts.stream().map(Assignment::chunk).max(Comparator.comparingLong(Chunk::size));
    hosts = largest.isEmpty() ? hosts : largest.get().hosts(conf).toArray(String[]::new);
  }

  /**
   * Cuts the sources into splits of about one size, small files together. There is at least one.
   */
  static List<AssignedSplit> of(
      List<JobInput> readings, long splitSize, long chunkSize, Configuration conf)
      throws IOException, InterruptedException {
    List<List<Assignment>> splits = new ArrayList<>();
    List<Assignment> parts = new ArrayList<>();
    long filled = 0;
    for (JobInput reading : readings) {
      Listing listing = reading.listing();
      int ordinal = 0;
      // The sizes were planned as if each source read the files.
      int shares = reading.sources().size();
      for (Chunk chunk :
          listing.chunks(Math.max((chunkSize - 1) / shares + 1, listing.size() / MAX_CHUNKS))) {
        Assignment part = new Assignment(reading.step(), reading.sources(), ordinal++, chunk);
        if (chunk.needsOwnTask()) {
          splits.add(List.of(part));
          continue;
        }
        long cost = Math.max(chunk.size() * shares, Math.min(OPEN_COST, splitSize / 256));
        if (filled + cost / 2 > splitSize
            && !parts.isEmpty()
            && !parts.get(parts.size() - 1).chunk().isTooShortAlone()) {
          splits.add(List.copyOf(parts));
          parts.clear();
          // What this split fell short or went over carries on, so that no sliver is left at the
          // end.
          filled = Longs.constrainToRange(filled - splitSize, -splitSize / 8, splitSize / 8);
        }
        append(part, parts);
        filled += cost;
      }
    }
    if (!parts.isEmpty() || splits.isEmpty()) {
      splits.add(parts);
    }
    // Each asks its store which hosts have its bytes.
    return Parallel.map(splits, each -> new AssignedSplit(each, conf));
  }

  /**
   * Gives each split whole buckets of the job's first step, small ones together. A bucket's sources
   * keep their order.
   */
  static List<AssignedSplit> ofBuckets(List<JobInput> readings, long splitSize, Configuration conf)
      throws IOException, InterruptedException {
    Map<Integer, List<Assignment>> buckets = new TreeMap<>();
    for (JobInput reading : readings.stream().filter(each -> each.step() == 0).toList()) {
      int ordinal = 0;
      for (Chunk chunk : reading.listing().chunks(Long.MAX_VALUE)) {
        buckets
            .computeIfAbsent(chunk.bucket(), unused -> new ArrayList<>())
            .add(new Assignment(0, reading.sources(), ordinal++, chunk));
      }
    }
    List<List<Assignment>> groups = new ArrayList<>();
    long filled = 0;
    for (List<Assignment> bucket : buckets.values()) {
      long size = bucket.stream().mapToLong(part -> part.chunk().size()).sum();
      if (groups.isEmpty() || filled + size / 2 > splitSize) {
        groups.add(new ArrayList<>());
        filled = 0;
      }
      groups.get(groups.size() - 1).addAll(bucket);
      filled += size;
    }
    List<AssignedSplit> splits =
        new ArrayList<>(Parallel.map(groups, each -> new AssignedSplit(each, conf)));
    List<JobInput> ofLookups = readings.stream().filter(each -> each.step() > 0).toList();
    if (!ofLookups.isEmpty() || splits.isEmpty()) {
      splits.addAll(of(ofLookups, splitSize, splitSize, conf));
    }
    return splits;
  }

  // Finding a chunk's first record takes a look ahead, which neighbours can share.
  private static void append(Assignment part, List<Assignment> parts) {
    Assignment last = Iterables.getLast(parts, null);
    Chunk both =
        last == null || last.step() != part.step() || last.source() != part.source()
            ? null
            : last.chunk().extendedBy(part.chunk());
    if (last == null || both == null) {
      parts.add(part);
    } else {
      parts.set(
          parts.size() - 1, new Assignment(last.step(), last.sources(), last.ordinal(), both));
    }
  }

  @Override
  public List<Assignment> assignments(Configuration conf) throws IOException {
    return List.of(Shipping.fromBytes(stored, Assignment[].class, conf));
  }

  @Override
  public void setRead(long bytes) {
    read = bytes;
  }

  /** Returns the share that has been read. */
  public float progress() {
    return Math.min(1, read / (float) Math.max(1, length));
  }

  @Override
  public long getLength() {
    return length;
  }

  @Override
  public String[] getLocations() {
    return hosts;
  }

  @Override
  public void write(DataOutput out) throws IOException {
    out.writeLong(length);
    out.writeInt(stored.length);
    out.write(stored);
    WritableUtils.writeStringArray(out, hosts);
  }

  @Override
  public void readFields(DataInput in) throws IOException {
    length = in.readLong();
    stored = new byte[in.readInt()];
    in.readFully(stored);
    hosts = WritableUtils.readStringArray(in);
  }
}
