/** Finds the records and fields of text. */
@NullMarked
package dev.tagjoin.internal.connector.text;

import org.jspecify.annotations.NullMarked;
