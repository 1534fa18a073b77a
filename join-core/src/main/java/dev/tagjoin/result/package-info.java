/** What a join gives back: its plan, its report and its errors. */
@NullMarked
package dev.tagjoin.result;

import org.jspecify.annotations.NullMarked;
