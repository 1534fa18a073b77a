/**
 * The operators that pair rows: joins of every type, and cogroups. Start at {@link
 * dev.tagjoin.internal.operator.join.JoinOperator}.
 */
@NullMarked
package dev.tagjoin.internal.operator.join;

import org.jspecify.annotations.NullMarked;
