/** Tables in ORC files, through orc-core's row batches. */
@NullMarked
package dev.tagjoin.internal.data.orc;

import org.jspecify.annotations.NullMarked;
