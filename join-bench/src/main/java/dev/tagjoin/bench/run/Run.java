package dev.tagjoin.bench.run;

import com.fasterxml.jackson.databind.JsonNode;

/** What one process did. Its peak resident memory is NaN where unknown. */
record Run(
    Outcome outcome, double seconds, double peakResidentBytes, long outputBytes, JsonNode report) {}
