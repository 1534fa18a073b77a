package dev.tagjoin.internal.object;

import dev.tagjoin.internal.connector.split.Listing;
import java.util.List;

/**
 * A source whose input has been listed.
 *
 * @param notes what the user should know about how it is read
 */
public record OpenedSource<T>(RecordStore<T> store, Listing listing, List<String> notes) {
  public OpenedSource(RecordStore<T> store, Listing listing) {
    this(store, listing, List.of());
  }
}
