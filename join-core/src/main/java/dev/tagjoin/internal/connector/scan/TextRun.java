package dev.tagjoin.internal.connector.scan;

import java.io.Serializable;
import java.util.List;

/**
 * Neighbouring columns of a text result as one vector: their cells, spelled and separated as the
 * result wants them. Text that needs no change is then copied a run at a time.
 */
public record TextRun(List<Integer> columns, RowEncoding encoding) implements Serializable {}
