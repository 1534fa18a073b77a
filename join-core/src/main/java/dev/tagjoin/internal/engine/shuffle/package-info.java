/** What the strategies that shuffle share. */
@NullMarked
package dev.tagjoin.internal.engine.shuffle;

import org.jspecify.annotations.NullMarked;
