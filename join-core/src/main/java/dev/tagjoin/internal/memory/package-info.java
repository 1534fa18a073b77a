/** The account from which a task's readers, operators and writers reserve memory. */
@NullMarked
package dev.tagjoin.internal.memory;

import org.jspecify.annotations.NullMarked;
