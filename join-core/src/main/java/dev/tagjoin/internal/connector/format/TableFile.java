package dev.tagjoin.internal.connector.format;

import dev.tagjoin.internal.connector.scan.StoredPart;
import dev.tagjoin.internal.storage.InputFile;
import java.util.Optional;

/** A file that its format has looked at. */
public interface TableFile extends StoredPart {
  InputFile file();

  /** Returns the ids that the file stores for its columns. */
  default FieldIds fieldIds() {
    return FieldIds.NONE;
  }

  /** Returns whether it has lines above its header, which are no part of the table. */
  default boolean hasTitle() {
    return false;
  }

  /**
   * Returns an offset within {@code reach} of this one at which reading starts most cheaply. It
   * serves chunks that were cut by the file's size alone.
   */
  default long startNear(long offset, long reach) {
    return offset;
  }

  @Override
  default Optional<String> shown() {
    return Optional.of(file().shown());
  }

  @Override
  default Object partition() {
    return file().path().getParent();
  }
}
