/** Buffers and views of bytes. */
@NullMarked
package dev.tagjoin.internal.bytes;

import org.jspecify.annotations.NullMarked;
