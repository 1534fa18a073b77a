/** Keys as ordered bytes, and the partitioner and comparators that shuffle them. */
@NullMarked
package dev.tagjoin.key;

import org.jspecify.annotations.NullMarked;
