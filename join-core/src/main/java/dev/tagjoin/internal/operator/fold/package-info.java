/**
 * The operator that folds each key's changes into its row. Start at {@link
 * dev.tagjoin.internal.operator.fold.FoldOperator}.
 */
@NullMarked
package dev.tagjoin.internal.operator.fold;

import org.jspecify.annotations.NullMarked;
