/**
 * The entry points: {@link dev.tagjoin.Join} for typed records and {@link dev.tagjoin.TableJoin}
 * for delimited tables.
 */
@NullMarked
package dev.tagjoin;

import org.jspecify.annotations.NullMarked;
