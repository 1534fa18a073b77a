package dev.tagjoin.cli;

import java.io.OutputStream;
import java.io.PrintStream;
import org.apache.hadoop.conf.Configuration;

/**
 * What a command runs with.
 *
 * @param conf Hadoop's settings, with those of the call
 * @param out the stream for data
 * @param err the stream for everything else
 */
public record Console(Configuration conf, OutputStream out, PrintStream err) {}
