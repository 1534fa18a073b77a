/** A join as the user asked for it. */
@NullMarked
package dev.tagjoin.internal.step;

import org.jspecify.annotations.NullMarked;
