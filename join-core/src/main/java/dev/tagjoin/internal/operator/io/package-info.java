/** What the engine asks of inputs and outputs. */
@NullMarked
package dev.tagjoin.internal.operator.io;

import org.jspecify.annotations.NullMarked;
