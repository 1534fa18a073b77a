/**
 * What Iceberg and Delta tables share: columns by id, deletes, partition transforms. Tasks run
 * this, and need neither library.
 */
@NullMarked
package dev.tagjoin.internal.connector.lake;

import org.jspecify.annotations.NullMarked;
