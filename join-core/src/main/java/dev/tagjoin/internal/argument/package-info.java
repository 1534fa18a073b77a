/** Refuses what a user has asked for wrongly. */
@NullMarked
package dev.tagjoin.internal.argument;

import org.jspecify.annotations.NullMarked;
