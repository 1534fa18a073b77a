/** A join as the engine sees it: sources of bytes, a rule, an output and a plan. */
@NullMarked
package dev.tagjoin.internal.model;

import org.jspecify.annotations.NullMarked;
