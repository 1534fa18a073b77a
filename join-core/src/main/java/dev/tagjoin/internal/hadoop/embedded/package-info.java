/** All that is special to a run in this process. */
@NullMarked
package dev.tagjoin.internal.hadoop.embedded;

import org.jspecify.annotations.NullMarked;
