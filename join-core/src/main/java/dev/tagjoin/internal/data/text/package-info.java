/** Finds the records and fields of text. */
@NullMarked
package dev.tagjoin.internal.data.text;

import org.jspecify.annotations.NullMarked;
