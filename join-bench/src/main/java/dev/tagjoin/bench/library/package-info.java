/** The join as a library user writes it. */
@NullMarked
package dev.tagjoin.bench.library;

import org.jspecify.annotations.NullMarked;
