/**
 * What a user asked for, as one immutable {@link dev.tagjoin.internal.plan.LogicalPlan}, and what a
 * binding makes of it.
 */
@NullMarked
package dev.tagjoin.internal.plan;

import org.jspecify.annotations.NullMarked;
