package dev.tagjoin.internal.connector.split;

import java.util.Set;
import java.util.function.IntFunction;

/**
 * How a table's files are bucketed by one column.
 *
 * @param hash equal for two columns whose equal values hash alike
 * @param counts the numbers of buckets, which differ if the table has changed its mind
 * @param coversAll whether every file is in a bucket
 * @param listing the table in a number of buckets that divides all those. Its readers fail at a row
 *     of another bucket.
 */
public record Bucketing(
    String hash, Set<Integer> counts, boolean coversAll, IntFunction<Listing> listing) {}
