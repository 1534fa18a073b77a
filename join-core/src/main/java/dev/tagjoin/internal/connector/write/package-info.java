/** The writers that a target gives its tasks, and the folders of a result's partitions. */
@NullMarked
package dev.tagjoin.internal.connector.write;

import org.jspecify.annotations.NullMarked;
