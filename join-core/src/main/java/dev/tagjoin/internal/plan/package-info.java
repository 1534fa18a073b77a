/**
 * What the user has said about a join, as one immutable value, and the assembly of a request from
 * it.
 */
@NullMarked
package dev.tagjoin.internal.plan;

import org.jspecify.annotations.NullMarked;
