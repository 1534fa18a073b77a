/** Looks at tables without joining them. */
@NullMarked
package dev.tagjoin.internal.describe;

import org.jspecify.annotations.NullMarked;
