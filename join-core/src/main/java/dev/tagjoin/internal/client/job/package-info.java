/** Turns a plan into a Hadoop job. */
@NullMarked
package dev.tagjoin.internal.client.job;

import org.jspecify.annotations.NullMarked;
