package dev.tagjoin.internal.base.commit;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.Counters;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.JobContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;

/** Makes task contexts without Hadoop's private implementation class. */
public final class TaskContexts {
  private TaskContexts() {}

  /** A context in which the client can read input. */
  public static TaskAttemptContext forClient(Job job) {
    TaskAttemptID attempt = new TaskAttemptID("client", 0, TaskType.MAP, 0, 0);
    return proxy(
        (self, method, arguments) ->
            switch (method.getName()) {
              case "getTaskAttemptID" -> attempt;
              case "getCounter" -> new Counters().findCounter("client", "unused");
              case "getProgress" -> 0f;
              case "progress", "setStatus", "getStatus" -> null;
              default -> call(job, method, arguments);
            });
  }

  /** The same task with another configuration. */
  public static TaskAttemptContext with(Configuration conf, TaskAttemptContext task)
      throws IOException {
    Job job = Job.getInstance(conf);
    job.getCredentials().mergeAll(task.getCredentials());
    // What a context derives from its configuration, such as the output classes, must follow too.
    return proxy(
        (self, method, arguments) -> {
          boolean ofJob =
              method.getDeclaringClass() == JobContext.class
                  && !method.getName().equals("getJobID");
          return call(ofJob ? job : task, method, arguments);
        });
  }

  private static TaskAttemptContext proxy(InvocationHandler handler) {
    Class<TaskAttemptContext> type = TaskAttemptContext.class;
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }

  private static Object call(Object target, Method method, Object[] arguments) throws Throwable {
    try {
      return method.invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }
}
