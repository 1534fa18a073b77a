/** Runs a join from start to end. */
@NullMarked
package dev.tagjoin.internal.client.run;

import org.jspecify.annotations.NullMarked;
