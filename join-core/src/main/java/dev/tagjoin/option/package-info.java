/** The choices that a join offers. */
@NullMarked
package dev.tagjoin.option;

import org.jspecify.annotations.NullMarked;
