package dev.tagjoin.internal.connector.scan;

import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The state of a table that a run reads.
 *
 * @param scheme the scheme of the table's connector
 * @param location the table's folder; null if it has none
 * @param id null if nothing was committed yet, or if the states have no numbers
 * @param partitioning its columns, or transforms such as {@code day(at)}
 */
public record TableSnapshot(
    String scheme, @Nullable Path location, @Nullable Long id, List<String> partitioning) {}
