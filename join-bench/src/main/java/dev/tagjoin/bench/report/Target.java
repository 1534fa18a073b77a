package dev.tagjoin.bench.report;

/** A figure and its upper limit. The figure is NaN if a run behind it is missing. */
public record Target(String name, double measured, double limit) {}
