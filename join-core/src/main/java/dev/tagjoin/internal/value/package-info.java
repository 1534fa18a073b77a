/** The values in users' rows and records. */
@NullMarked
package dev.tagjoin.internal.value;

import org.jspecify.annotations.NullMarked;
