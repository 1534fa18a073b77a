/** How keys are stored, ordered and shown. */
@NullMarked
package dev.tagjoin.internal.key;

import org.jspecify.annotations.NullMarked;
