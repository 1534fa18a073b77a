/** Fits tables to a join: their keys, and the pieces of the result's rows. */
@NullMarked
package dev.tagjoin.internal.column;

import org.jspecify.annotations.NullMarked;
