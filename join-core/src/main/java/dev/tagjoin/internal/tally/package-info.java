/** What tasks count, and how the counts of several tasks add up. */
@NullMarked
package dev.tagjoin.internal.tally;

import org.jspecify.annotations.NullMarked;
