package dev.tagjoin.internal.base.spec;

import dev.tagjoin.internal.base.rows.Listing;
import java.util.List;
import java.util.function.DoubleConsumer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A join as the user asked for it, with its inputs listed.
 *
 * @param notes what the user should know about how the inputs were read
 */
public record Request(
    JoinSpec join,
    List<Listing> listings,
    Tuning tuning,
    Destination destination,
    Handling handling,
    List<String> notes) {

  /** The settings that concern the client alone. */
  public record Handling(
      @Nullable Path unmatched,
      @Nullable Path rejects,
      @Nullable Path report,
      boolean overwrite,
      @Nullable Path tmpDir,
      DoubleConsumer progress) {}
}
