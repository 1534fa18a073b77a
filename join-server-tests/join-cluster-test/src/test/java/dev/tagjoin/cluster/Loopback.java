package dev.tagjoin.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.NetworkInterface;
import java.net.SocketException;

/** Keeps the suites' servers and clients from any real network. */
public final class Loopback {
  private Loopback() {}

  public static void require() throws SocketException {
    assertThat(NetworkInterface.networkInterfaces())
        .as("Hadoop listens on every address, so start the suites with bin/cluster-test")
        .allMatch(device -> device.getName().equals("lo"));
  }
}
