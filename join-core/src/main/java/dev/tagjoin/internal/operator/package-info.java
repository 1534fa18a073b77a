/** Decides what becomes of the rows of a key, the same way under every strategy. */
@NullMarked
package dev.tagjoin.internal.operator;

import org.jspecify.annotations.NullMarked;
