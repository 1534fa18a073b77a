package dev.tagjoin.internal.connector.csv;

import dev.tagjoin.internal.connector.format.StoredForm;
import dev.tagjoin.internal.connector.format.TextForm;

/**
 * How a table of delimited text is stored. Its writer gets each field as it is to stand in the
 * text.
 *
 * @param nullToken what is written for a null
 * @param spaced whether a space follows each separator
 */
record CsvForm(TextForm text, String nullToken, boolean spaced) implements StoredForm {}
