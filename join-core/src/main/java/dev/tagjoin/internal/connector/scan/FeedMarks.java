package dev.tagjoin.internal.connector.scan;

import dev.tagjoin.internal.type.Gap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a feed tells of its own changes. A column is an index among the feed's, or -1 if it has
 * none.
 *
 * @param deletes the test that a delete passes; null if there are no deletes
 * @param ops the values that the tested column may have; empty if it may have any
 * @param position the column of bytes that orders the changes; without one, the input's order does
 * @param time the column of each change's time
 * @param gaps the column that has each row's {@link Gap#code}s
 * @param hasOnlyRow whether every shown column is the row's, so that none may be left unused
 */
public record FeedMarks(
    @Nullable Filter deletes,
    Set<String> ops,
    int position,
    int time,
    int gaps,
    boolean hasOnlyRow) {}
