/** Rows as vectors of columns, the unit that readers, the engine and writers pass on. */
@NullMarked
package dev.tagjoin.internal.vector;

import org.jspecify.annotations.NullMarked;
