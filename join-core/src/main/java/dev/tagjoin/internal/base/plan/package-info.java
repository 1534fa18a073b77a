/** A join as it is to run. */
@NullMarked
package dev.tagjoin.internal.base.plan;

import org.jspecify.annotations.NullMarked;
