/** The fast strategy: shuffles blocks of rows and hash-joins each bucket. */
@NullMarked
package dev.tagjoin.internal.exchange.packed;

import org.jspecify.annotations.NullMarked;
