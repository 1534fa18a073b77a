package dev.tagjoin.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.reflect.Reflection;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import jakarta.servlet.ServletException;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedReader;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.Map;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;

/**
 * Iceberg's own servlet on loopback, for clients with a token. The JDK's server carries it, since
 * Hadoop's Jetty is too old for it.
 */
public final class RestCatalog implements Closeable {
  private final HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
  private final RESTCatalogServlet servlet;
  private int status;
  private volatile int statusOfNextCommit;

  public RestCatalog(Catalog backend, String token) throws IOException {
    servlet = new RESTCatalogServlet(new RESTCatalogAdapter(backend));
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String given = exchange.getRequestHeaders().getFirst("Authorization");
            status = ("Bearer " + token).equals(given) ? 200 : 401;
            byte[] body =
                (status == 200
                        ? serve(exchange)
                        : "{\"error\":{\"message\":\"Unknown: "
                            + given
                            + "\",\"type\":\"NotAuthorizedException\",\"code\":401}}")
                    .getBytes(UTF_8);
            if (statusOfNextCommit != 0
                && exchange.getRequestMethod().equals("POST")
                && exchange.getRequestURI().getPath().contains("/tables/")) {
              status = statusOfNextCommit;
              statusOfNextCommit = 0;
              body = new byte[0];
            }
            boolean isEmpty = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(status, isEmpty ? -1 : body.length);
            exchange.getResponseBody().write(body, 0, isEmpty ? 0 : body.length);
          }
        });
    server.start();
  }

  /** Carries the next commit out, and then answers it with this status. */
  public void misreportNextCommit(int wrongStatus) {
    statusOfNextCommit = wrongStatus;
  }

  public String uri() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private String serve(HttpExchange exchange) throws IOException {
    StringWriter body = new StringWriter();
    ServletRequest request =
        Reflection.newProxy(
            HttpServletRequest.class,
            (self, method, arguments) ->
                switch (method.getName()) {
                  case "getMethod" -> exchange.getRequestMethod();
                  case "getRequestURI" -> exchange.getRequestURI().getRawPath();
                  case "getReader" ->
                      new BufferedReader(new InputStreamReader(exchange.getRequestBody(), UTF_8));
                  case "getParameterMap" -> Map.of();
                  case "getHeaderNames" -> Collections.emptyEnumeration();
                  default -> throw new UnsupportedOperationException(method.getName());
                });
    ServletResponse response =
        Reflection.newProxy(
            HttpServletResponse.class,
            (self, method, arguments) -> {
              // The servlet follows an error's own status with a 500, which clients retry for long.
              if (method.getName().equals("setStatus") && status < 400) {
                status = (int) arguments[0];
              }
              return method.getName().equals("getWriter") ? new PrintWriter(body) : null;
            });
    try {
      servlet.service(request, response);
    } catch (ServletException e) {
      throw new IOException(e);
    }
    return body.toString();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
