/** Chooses how a join runs, from sizes and samples. */
@NullMarked
package dev.tagjoin.internal.client.plan;

import org.jspecify.annotations.NullMarked;
