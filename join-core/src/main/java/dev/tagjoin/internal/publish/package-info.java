/** Makes outputs appear whole or not at all, and removes what a run leaves behind. */
@NullMarked
package dev.tagjoin.internal.publish;

import org.jspecify.annotations.NullMarked;
