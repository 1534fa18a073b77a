/** Chooses how a join runs, from sizes and samples. */
@NullMarked
package dev.tagjoin.internal.planner;

import org.jspecify.annotations.NullMarked;
