package dev.tagjoin.internal.client.plan;

import dev.tagjoin.internal.base.rows.Listing;

/**
 * A source that a job's mappers read.
 *
 * @param step the place of its step in the job
 */
public record Reading(int step, int source, Listing listing) {}
