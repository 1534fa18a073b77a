/** The edges where bytes become the user's objects, and back. */
@NullMarked
package dev.tagjoin.internal.object;

import org.jspecify.annotations.NullMarked;
