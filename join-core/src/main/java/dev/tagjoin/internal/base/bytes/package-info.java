/** Buffers and views of bytes. */
@NullMarked
package dev.tagjoin.internal.base.bytes;

import org.jspecify.annotations.NullMarked;
