/** The same join in other engines. */
@NullMarked
package dev.tagjoin.bench.peer;

import org.jspecify.annotations.NullMarked;
