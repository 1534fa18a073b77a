/** Functions that read a record's key and tag, for the Join API and for hand-written jobs. */
@NullMarked
package dev.tagjoin.source;

import org.jspecify.annotations.NullMarked;
