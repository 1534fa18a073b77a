/**
 * The seam between a run and the places where tables are stored. Start at {@link
 * dev.tagjoin.internal.connector.Connector}.
 */
@NullMarked
package dev.tagjoin.internal.connector;

import org.jspecify.annotations.NullMarked;
