/** The rows that one step of a chain hands to the next. */
@NullMarked
package dev.tagjoin.internal.chain;

import org.jspecify.annotations.NullMarked;
