/** Seeded workloads, and the digests that verify a join of them. */
@NullMarked
package dev.tagjoin.bench.data;

import org.jspecify.annotations.NullMarked;
