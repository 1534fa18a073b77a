/** How a task's files reach their folder, on any store. */
@NullMarked
package dev.tagjoin.internal.hadoop.commit;

import org.jspecify.annotations.NullMarked;
