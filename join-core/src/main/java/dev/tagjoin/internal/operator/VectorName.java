package dev.tagjoin.internal.operator;

import java.io.Serializable;

/**
 * Names one vector of an operator's batches. A binding makes the names, and lists them in their
 * order once it knows every vector that must travel.
 */
public interface VectorName extends Serializable {}
