/** Puts values, columns and settings into words. */
@NullMarked
package dev.tagjoin.internal.message;

import org.jspecify.annotations.NullMarked;
