/** Buffers, hashing and encodings that allocate nothing per row. */
@NullMarked
package dev.tagjoin.internal.bytes;

import org.jspecify.annotations.NullMarked;
