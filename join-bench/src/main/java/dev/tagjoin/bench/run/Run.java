package dev.tagjoin.bench.run;

import com.fasterxml.jackson.databind.JsonNode;

/** One process's outcome, wall time, peak resident memory (NaN where unknown) and JSON report. */
record Run(Outcome outcome, double seconds, double peakResidentBytes, JsonNode report) {}
