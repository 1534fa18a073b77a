/**
 * How the parts of any table are read as batches, with its filters. Start at {@link
 * dev.tagjoin.internal.connector.scan.TableScanner}.
 */
@NullMarked
package dev.tagjoin.internal.connector.scan;

import org.jspecify.annotations.NullMarked;
