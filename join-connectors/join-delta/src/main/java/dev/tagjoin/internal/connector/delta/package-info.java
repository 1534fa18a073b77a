/** Plans scans of Delta tables, in the client. */
@NullMarked
package dev.tagjoin.internal.connector.delta;

import org.jspecify.annotations.NullMarked;
