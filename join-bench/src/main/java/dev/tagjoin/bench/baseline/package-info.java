/** The known ways to mark a row's source, each as a stock Hadoop join job. */
@NullMarked
package dev.tagjoin.bench.baseline;

import org.jspecify.annotations.NullMarked;
