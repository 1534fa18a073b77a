package dev.tagjoin.internal.connector.write;

import static java.util.Objects.requireNonNull;

import dev.tagjoin.internal.message.Message;
import dev.tagjoin.internal.message.Setting;
import dev.tagjoin.internal.step.Capability;
import dev.tagjoin.internal.step.Destination;
import dev.tagjoin.internal.step.OutputPlace;
import dev.tagjoin.internal.step.PartitionCounts;
import dev.tagjoin.internal.step.WriteMode;
import dev.tagjoin.internal.storage.Storage;
import dev.tagjoin.result.InvalidJoinException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.EnumSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A result that the run publishes as a folder or as one file, or that it copies to a stream. */
public class FileDestination implements Destination {
  private final @Nullable Path path;
  private final @Nullable OutputStream stream;
  private @Nullable Assembly assembly;
  private @Nullable Staging staging;
  private @Nullable Path staged;
  private @Nullable Path parts;

  protected FileDestination(@Nullable Path path, @Nullable OutputStream stream) {
    this.path = path;
    this.stream = stream;
  }

  /** Returns a folder of parts. A null stands for an output format that writes no files. */
  public static Destination folder(@Nullable Path folder) {
    return new FileDestination(folder, null);
  }

  /** Returns a stream that gets the parts once the run has succeeded. */
  public static Destination stream(OutputStream stream, Assembly assembly) {
    FileDestination destination = new FileDestination(null, stream);
    destination.mergeWith(assembly);
    return destination;
  }

  /** Has the client make one file or stream of the parts. */
  protected final void mergeWith(Assembly merger) {
    assembly = merger;
  }

  /** Describes the files at the resolved path to the publication. */
  protected OutputPlace target(Path resolved, WriteMode mode) {
    return OutputPlace.of(resolved, mode);
  }

  @Override
  public Set<Capability> capabilities() {
    return path == null || assembly != null
        ? EnumSet.of(Capability.CREATE, Capability.REPLACE)
        : EnumSet.of(
            Capability.CREATE,
            Capability.REPLACE,
            Capability.APPEND,
            Capability.REPLACE_PARTITIONS);
  }

  @Override
  public InvalidJoinException refusal(WriteMode mode) {
    return new InvalidJoinException(
        mode.mention()
            + (capabilities().contains(Capability.APPEND)
                ? Message.of(
                    " needs %s. To replace an output without partitions, use %s.",
                    Setting.PARTITION_BY, Setting.OVERWRITE)
                : " needs a folder to write to, and not one file or a stream."));
  }

  @Override
  public @Nullable Path location() {
    return path;
  }

  @Override
  public boolean needsClient() {
    return assembly != null;
  }

  @Override
  public void stage(Staging publication, WriteMode mode, boolean namesParts) throws IOException {
    staging = publication;
    if (path != null) {
      OutputPlace target = target(Storage.resolve(path, publication.conf()), mode);
      staged =
          assembly != null
              ? publication.stageResultFile(target)
              : publication.stageResult(target, namesParts);
    }
  }

  @Override
  public @Nullable Path begin(Path scratch) {
    parts = assembly != null ? scratch : staged;
    return parts;
  }

  @Override
  public PartitionCounts prepare(Path scratch, WriteMode mode) throws IOException {
    Staging publication = requireNonNull(staging);
    if (assembly != null && staged != null) {
      assemble(Storage.create(staged, publication.conf()));
    }
    return publication.publishResult();
  }

  /** Files need no more, since the publication commits them with the run's other outputs. */
  @Override
  public void commit() throws IOException {
    if (stream != null) {
      assemble(new KeptOpen(stream));
    }
  }

  private void assemble(OutputStream out) throws IOException {
    Configuration conf = requireNonNull(staging).conf();
    try (out) {
      requireNonNull(assembly).merge(Storage.visibleIn(requireNonNull(parts), conf), out, conf);
    }
  }

  /** The user's stream, which is theirs to close. */
  private static final class KeptOpen extends BufferedOutputStream {
    KeptOpen(OutputStream out) {
      super(out);
    }

    @Override
    public void close() throws IOException {
      flush();
    }
  }
}
