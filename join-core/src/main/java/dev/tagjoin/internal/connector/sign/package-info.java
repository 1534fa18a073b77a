/**
 * The signs by which formats and tables are recognized. They are in the core, so that a file or a
 * table whose artifact is missing is refused, and is never taken for something else.
 */
@NullMarked
package dev.tagjoin.internal.connector.sign;

import org.jspecify.annotations.NullMarked;
