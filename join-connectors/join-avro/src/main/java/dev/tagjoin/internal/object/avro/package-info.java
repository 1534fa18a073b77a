/** The generic records of Avro, as views of the batches of a table. */
@NullMarked
package dev.tagjoin.internal.object.avro;

import org.jspecify.annotations.NullMarked;
