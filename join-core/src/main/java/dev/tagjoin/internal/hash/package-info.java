/** Tables that number the distinct keys of a batch. */
@NullMarked
package dev.tagjoin.internal.hash;

import org.jspecify.annotations.NullMarked;
