/** Finds, opens and compresses files. */
@NullMarked
package dev.tagjoin.internal.storage;

import org.jspecify.annotations.NullMarked;
