package dev.tagjoin.internal.connector.lake;

import java.io.Serializable;
import java.util.List;

/** What has been deleted of one data file. */
public record Deletes(List<PositionDeletes> positions, List<EqualityDeletes> equalities)
    implements Serializable {
  public static final Deletes NONE = new Deletes(List.of(), List.of());

  boolean isEmpty() {
    return positions.isEmpty() && equalities.isEmpty();
  }

  /** Returns the fields that must be read to apply them, whether or not they are wanted. */
  List<LakeField> fields() {
    return equalities.stream().flatMap(deletes -> deletes.fields().stream()).toList();
  }
}
