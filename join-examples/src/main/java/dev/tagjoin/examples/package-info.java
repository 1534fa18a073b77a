/** Programs to copy from. */
@NullMarked
package dev.tagjoin.examples;

import org.jspecify.annotations.NullMarked;
