/** Delimited text as a table format. */
@NullMarked
package dev.tagjoin.internal.connector.csv;

import org.jspecify.annotations.NullMarked;
