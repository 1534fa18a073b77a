/** How keys are stored, ordered and shown. */
@NullMarked
package dev.tagjoin.internal.base.keys;

import org.jspecify.annotations.NullMarked;
