/** A join as it is to run. */
@NullMarked
package dev.tagjoin.internal.stage;

import org.jspecify.annotations.NullMarked;
