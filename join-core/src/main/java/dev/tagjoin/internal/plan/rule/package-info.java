/**
 * The rules that rewrite a logical plan. {@link dev.tagjoin.internal.plan.rule.Rule} lists them in
 * their order.
 */
@NullMarked
package dev.tagjoin.internal.plan.rule;

import org.jspecify.annotations.NullMarked;
