/** The edges where bytes become the user's objects, and back. */
@NullMarked
package dev.tagjoin.internal.typed;

import org.jspecify.annotations.NullMarked;
