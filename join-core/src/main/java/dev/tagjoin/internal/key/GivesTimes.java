package dev.tagjoin.internal.key;

/** Marks an extractor whose numbers are times, so that a distance between them needs a unit. */
public interface GivesTimes {}
