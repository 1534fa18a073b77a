/** Finds, opens and compresses files. */
@NullMarked
package dev.tagjoin.internal.data.files;

import org.jspecify.annotations.NullMarked;
