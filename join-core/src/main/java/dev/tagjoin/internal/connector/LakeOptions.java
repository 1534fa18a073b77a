package dev.tagjoin.internal.connector;

import org.jspecify.annotations.Nullable;

/**
 * What the user said about a table that has a log.
 *
 * @param catalog null if paths name the table
 * @param snapshot null for the current state
 */
public record LakeOptions(@Nullable CatalogTable catalog, @Nullable SnapshotChoice snapshot) {
  public static final LakeOptions NONE = new LakeOptions(null, null);

  public LakeOptions at(SnapshotChoice choice) {
    return new LakeOptions(catalog, choice);
  }
}
