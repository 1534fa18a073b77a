/** The table model: one schema, one reader and one writer, which each format fills. */
@NullMarked
package dev.tagjoin.internal.data.table;

import org.jspecify.annotations.NullMarked;
