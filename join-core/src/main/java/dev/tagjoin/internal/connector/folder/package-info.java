/** The connector of plain files and folders, in any format. */
@NullMarked
package dev.tagjoin.internal.connector.folder;

import org.jspecify.annotations.NullMarked;
