/** Where build rows wait for their partners: a hash table, and spools that spill to disk. */
@NullMarked
package dev.tagjoin.internal.buildside;

import org.jspecify.annotations.NullMarked;
