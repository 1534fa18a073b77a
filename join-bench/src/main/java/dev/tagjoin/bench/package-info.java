/** The benchmark's command line. */
@NullMarked
package dev.tagjoin.bench;

import org.jspecify.annotations.NullMarked;
