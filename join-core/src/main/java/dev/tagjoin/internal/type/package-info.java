/** What values mean: where two types meet, exact casts, text, and Java's objects. */
@NullMarked
package dev.tagjoin.internal.type;

import org.jspecify.annotations.NullMarked;
