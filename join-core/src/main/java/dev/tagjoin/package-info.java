/** Joins on Hadoop MapReduce. */
@NullMarked
package dev.tagjoin;

import org.jspecify.annotations.NullMarked;
