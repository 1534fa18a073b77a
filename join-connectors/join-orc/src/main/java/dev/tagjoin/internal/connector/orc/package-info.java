/** Tables in ORC files, through orc-core's row batches. */
@NullMarked
package dev.tagjoin.internal.connector.orc;

import org.jspecify.annotations.NullMarked;
