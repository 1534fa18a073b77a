/** The rule for column names that tables and their rows share. */
@NullMarked
package dev.tagjoin.internal.names;

import org.jspecify.annotations.NullMarked;
