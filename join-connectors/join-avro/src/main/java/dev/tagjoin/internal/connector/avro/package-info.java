/** Tables in Avro's container files, decoded straight into cells and encoded from them. */
@NullMarked
package dev.tagjoin.internal.connector.avro;

import org.jspecify.annotations.NullMarked;
