/** A join as the user asked for it. */
@NullMarked
package dev.tagjoin.internal.base.spec;

import org.jspecify.annotations.NullMarked;
