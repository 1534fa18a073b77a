/** The chunks that an input is cut into, and the rows that a reader cannot take. */
@NullMarked
package dev.tagjoin.internal.connector.split;

import org.jspecify.annotations.NullMarked;
