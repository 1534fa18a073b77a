/** The classic strategy: one shuffle record for each row, in key order. */
@NullMarked
package dev.tagjoin.internal.exchange.sorted;

import org.jspecify.annotations.NullMarked;
