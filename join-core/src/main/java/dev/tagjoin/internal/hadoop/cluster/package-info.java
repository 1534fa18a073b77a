/** All that is special to a run on YARN. */
@NullMarked
package dev.tagjoin.internal.hadoop.cluster;

import org.jspecify.annotations.NullMarked;
