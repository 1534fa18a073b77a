/** Puts values, columns and settings into words. */
@NullMarked
package dev.tagjoin.internal.base.wording;

import org.jspecify.annotations.NullMarked;
