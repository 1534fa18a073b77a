/** Generic records in Parquet files. */
@NullMarked
package dev.tagjoin.internal.object.parquet;

import org.jspecify.annotations.NullMarked;
