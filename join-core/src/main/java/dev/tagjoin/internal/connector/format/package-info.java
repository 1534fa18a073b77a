/** What a file format must offer, and how one is found. */
@NullMarked
package dev.tagjoin.internal.connector.format;

import org.jspecify.annotations.NullMarked;
