package dev.tagjoin.internal.connector;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.connector.split.Bucketing;
import dev.tagjoin.internal.connector.split.Chunk;
import dev.tagjoin.internal.connector.split.Listing;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Cuts a table's parts into chunks. */
public record TableListing(
    List<Path> paths, List<TablePart> parts, @Nullable Long snapshot, Skipped skipped)
    implements Listing {
  private static final int MIN_WINDOW = 1 << 16;

  public TableListing(List<Path> paths, List<TablePart> parts, @Nullable Long snapshot) {
    this(paths, parts, snapshot, Skipped.NONE);
  }

  public TableListing(List<Path> paths, List<TablePart> parts) {
    this(paths, parts, null);
  }

  @Override
  public @Nullable Bucketing bucketing(int column) {
    List<Bucket> buckets =
        parts.stream()
            .map(part -> part.file().buckets().get(column))
            .filter(Objects::nonNull)
            .toList();
    return buckets.isEmpty()
        ? null
        : new Bucketing(
            BucketHash.nameOf(parts.get(0).file().schema().type(column)),
            buckets.stream().map(Bucket::count).collect(Collectors.toSet()),
            buckets.size() == parts.size(),
            count ->
                new TableListing(
                    paths,
                    parts.stream().map(part -> inBucket(part, column, count)).toList(),
                    snapshot,
                    skipped));
  }

  private static TablePart inBucket(TablePart part, int column, int count) {
    int bucket = requireNonNull(part.file().buckets().get(column)).among(count);
    return new TablePart(
        new BucketedFile(part.file(), column, count, bucket), part.positions(), part.constants());
  }

  @Override
  public long size() {
    return chunks(Long.MAX_VALUE).stream().mapToLong(Chunk::size).sum();
  }

  @Override
  public List<Chunk> chunks(long chunkSize) {
    return cut(file -> file.chunks(chunkSize));
  }

  @Override
  public List<Chunk> windows(int count) {
    long size = Math.max(MIN_WINDOW, size() / count);
    return cut(file -> file.windows(size));
  }

  // Files with statistics are in columns, and so are nearly all of a lake table.
  @Override
  public boolean hasCostlyWindows() {
    return snapshot != null || parts.stream().anyMatch(part -> part.file().hasStatistics());
  }

  private List<Chunk> cut(Function<TableFile, List<Chunk>> cutter) {
    return parts.stream()
        .flatMap(
            part ->
                cutter.apply(part.file()).stream().<Chunk>map(chunk -> new ScanTask(part, chunk)))
        .toList();
  }
}
