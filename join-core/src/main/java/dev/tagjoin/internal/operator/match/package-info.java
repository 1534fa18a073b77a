/**
 * Pairs the rows of a key one to one, the closest first. Start reading at {@link
 * dev.tagjoin.internal.operator.match.RuleOperator}.
 */
@NullMarked
package dev.tagjoin.internal.operator.match;

import org.jspecify.annotations.NullMarked;
