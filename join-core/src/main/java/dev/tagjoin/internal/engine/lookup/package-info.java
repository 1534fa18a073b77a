/** The strategy without a shuffle: every mapper holds the primary sources. */
@NullMarked
package dev.tagjoin.internal.engine.lookup;

import org.jspecify.annotations.NullMarked;
