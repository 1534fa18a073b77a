/** What the mappers and reducers of all strategies share. */
@NullMarked
package dev.tagjoin.internal.task;

import org.jspecify.annotations.NullMarked;
