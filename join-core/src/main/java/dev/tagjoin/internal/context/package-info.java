/**
 * The state of one run in the client. {@link dev.tagjoin.internal.context.RunContext} carries it to
 * the connectors and the planner.
 */
@NullMarked
package dev.tagjoin.internal.context;

import org.jspecify.annotations.NullMarked;
