/** The values in users' rows and records. */
@NullMarked
package dev.tagjoin.internal.base.values;

import org.jspecify.annotations.NullMarked;
