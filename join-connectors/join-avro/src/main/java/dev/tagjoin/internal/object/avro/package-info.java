/** Generic records in Avro and Parquet files. Nothing else may need those optional libraries. */
@NullMarked
package dev.tagjoin.internal.object.avro;

import org.jspecify.annotations.NullMarked;
