/** Carries objects between the client and its tasks. */
@NullMarked
package dev.tagjoin.internal.shipping;

import org.jspecify.annotations.NullMarked;
