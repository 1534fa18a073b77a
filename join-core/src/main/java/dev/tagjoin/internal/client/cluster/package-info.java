/** All that is special to a run on YARN. */
@NullMarked
package dev.tagjoin.internal.client.cluster;

import org.jspecify.annotations.NullMarked;
