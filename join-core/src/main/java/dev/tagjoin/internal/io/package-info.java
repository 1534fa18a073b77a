/** Finding input files, cutting them into chunks and scanning their records. */
@NullMarked
package dev.tagjoin.internal.io;

import org.jspecify.annotations.NullMarked;
