/** The operator that compares two tables whose keys may repeat. */
@NullMarked
package dev.tagjoin.internal.operator.compare;

import org.jspecify.annotations.NullMarked;
