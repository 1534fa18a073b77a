package dev.tagjoin.cli;

import java.io.OutputStream;
import java.io.PrintStream;
import org.apache.hadoop.conf.Configuration;

/** What a command runs with: Hadoop's settings, a stream for data and one for all else. */
record Console(Configuration conf, OutputStream out, PrintStream err) {}
