/** Delimited text as a table format. */
@NullMarked
package dev.tagjoin.internal.data.csv;

import org.jspecify.annotations.NullMarked;
