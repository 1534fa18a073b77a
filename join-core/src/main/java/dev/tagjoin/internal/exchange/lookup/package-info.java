/** Small tables that every task holds. */
@NullMarked
package dev.tagjoin.internal.exchange.lookup;

import org.jspecify.annotations.NullMarked;
