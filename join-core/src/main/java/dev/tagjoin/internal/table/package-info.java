/** Delimited tables as sources and as the result: headers, keys and columns. */
@NullMarked
package dev.tagjoin.internal.table;

import org.jspecify.annotations.NullMarked;
