package dev.tagjoin.internal.connector.feed;

import dev.tagjoin.internal.connector.scan.Documents;
import org.jspecify.annotations.Nullable;

/** Notices when an object may have other fields than the last, which spares a look at each name. */
final class LayoutWatch {
  private Documents.@Nullable Value lastPlace;
  private int lastLayout;

  /** Returns false only if an object has the same fields as the one of the last call. */
  boolean changes(Documents.Value object) {
    if (object == lastPlace && object.layout() == lastLayout) {
      return false;
    }
    lastPlace = object;
    lastLayout = object.layout();
    return true;
  }
}
