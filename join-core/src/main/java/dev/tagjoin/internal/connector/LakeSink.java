package dev.tagjoin.internal.connector;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about a result that is an Iceberg table.
 *
 * @param catalog null if a path names the table
 * @param creates whether a table is made where there is none
 * @param buckets the number of buckets by column
 */
public record LakeSink(
    @Nullable CatalogTable catalog, boolean creates, Map<String, Integer> buckets) {}
