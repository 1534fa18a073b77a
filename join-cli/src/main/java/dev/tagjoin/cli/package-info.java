/** The command line: a thin shell over the library. */
@NullMarked
package dev.tagjoin.cli;

import org.jspecify.annotations.NullMarked;
