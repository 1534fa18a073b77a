/** Small tables that every task holds. */
@NullMarked
package dev.tagjoin.internal.engine.lookup;

import org.jspecify.annotations.NullMarked;
