/** What the engine asks of inputs and outputs. */
@NullMarked
package dev.tagjoin.internal.base.rows;

import org.jspecify.annotations.NullMarked;
