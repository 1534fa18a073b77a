/** What the strategies that shuffle share. */
@NullMarked
package dev.tagjoin.internal.exchange.shuffle;

import org.jspecify.annotations.NullMarked;
