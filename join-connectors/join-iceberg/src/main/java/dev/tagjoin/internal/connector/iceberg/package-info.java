/** Plans scans of Iceberg tables and commits to them, in the client. */
@NullMarked
package dev.tagjoin.internal.connector.iceberg;

import org.jspecify.annotations.NullMarked;
