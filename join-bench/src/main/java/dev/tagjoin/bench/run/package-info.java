/** Runs joins as whole processes, times them and verifies their output. */
@NullMarked
package dev.tagjoin.bench.run;

import org.jspecify.annotations.NullMarked;
