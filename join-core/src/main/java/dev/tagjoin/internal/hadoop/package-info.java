/** Turns a plan into a Hadoop job. */
@NullMarked
package dev.tagjoin.internal.hadoop;

import org.jspecify.annotations.NullMarked;
