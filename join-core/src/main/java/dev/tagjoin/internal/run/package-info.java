/** Runs a join from start to end. */
@NullMarked
package dev.tagjoin.internal.run;

import org.jspecify.annotations.NullMarked;
