/** The table model: one schema, one reader and one writer, which each format fills. */
@NullMarked
package dev.tagjoin.internal.connector;

import org.jspecify.annotations.NullMarked;
