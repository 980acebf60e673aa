package sharkfuzz;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;

/**
 * One run of the program. {@link Patcher} points the program's uses of {@code System.exit} and of
 * {@code FileDescriptor.in}, {@code out} and {@code err} at the members of the same names here.
 */
public final class Case {
  public static FileDescriptor in;
  public static FileDescriptor out;
  public static FileDescriptor err;

  private static final ThreadGroup THREADS = new ThreadGroup("main");
  private static final long GRACE_MILLISECONDS = 100;
  private static final Field[] CONSOLE_FIELDS = consoleFields();
  private static volatile Case current;

  // Opened anew for each case, so that the program may close them.
  private final FileInputStream stdin = new FileInputStream("/dev/fd/0");
  private final FileOutputStream stdout = new FileOutputStream("/dev/fd/1", true);
  private final FileOutputStream stderr = new FileOutputStream("/dev/fd/2", true);
  private final CountDownLatch ended = new CountDownLatch(1);
  private final ClassLoader loader;
  private final String mainClass;
  private final String[] arguments;
  private int status;

  Case(ClassLoader loader, String mainClass, String[] arguments) throws IOException {
    this.loader = loader;
    this.mainClass = mainClass;
    this.arguments = arguments;
  }

  /**
   * Ends the case as {@code System.exit} would end the process.
   */
  public static void exit(int status) {
    current.end(status);
    throw new Exit();
  }

  /** Returns the exit status. */
  int run() throws IOException, InterruptedException {
    current = this;
    in = stdin.getFD();
    out = stdout.getFD();
    err = stderr.getFD();
    System.setIn(new BufferedInputStream(stdin));
    System.setOut(new PrintStream(new BufferedOutputStream(stdout), true));
    System.setErr(new PrintStream(stderr, true));
    forgetConsoleReader();
    // A new thread has no thread-local state from the last case.
    Thread main = new Thread(THREADS, this::runMain, "main");
    main.setContextClassLoader(loader);
    main.start();
    ended.await();
    return status;
  }

  /**
   * The newest JDK's {@code IO.readln} would go on reading the first case's input.
   */
  private static void forgetConsoleReader() {
    try {
      for (Field field : CONSOLE_FIELDS) {
        if (field.getType() == BufferedReader.class) {
          field.setAccessible(true);
          field.set(null, null);
        }
      }
    } catch (IllegalAccessException refusal) {
      throw new IllegalStateException(refusal);
    }
  }

  private static Field[] consoleFields() {
    try {
      return Class.forName("java.lang.IO").getDeclaredFields();
    } catch (ClassNotFoundException olderJdk) {
      return new Field[0];
    }
  }

  /** Whether all of the program's threads have ended, or do so in a moment. */
  boolean awaitThreads() throws InterruptedException {
    for (Thread thread : threads()) {
      thread.join(GRACE_MILLISECONDS);
    }
    return THREADS.activeCount() == 0;
  }

  private void runMain() {
    int result = 0;
    try {
      invokeMain();
    } catch (InvocationTargetException thrown) {
      result = report(thrown.getCause());
    } catch (ReflectiveOperationException | RuntimeException | Error thrown) {
      result = report(thrown);
    }
    // The JVM lives until its last thread that is no daemon.
    for (Thread other = nextUserThread(); other != null; other = nextUserThread()) {
      try {
        other.join();
      } catch (InterruptedException interruption) {
        continue;
      }
    }
    end(result);
  }

  private void invokeMain() throws ReflectiveOperationException {
    Class<?> type = Class.forName(mainClass, true, loader);
    Statics.initialize(type);
    Method main;
    Object[] args = {arguments};
    try {
      main = type.getDeclaredMethod("main", String[].class);
    } catch (NoSuchMethodException missing) {
      main = type.getDeclaredMethod("main");
      args = new Object[0];
    }
    Object instance = null;
    if (!Modifier.isStatic(main.getModifiers())) {
      Constructor<?> constructor = type.getDeclaredConstructor();
      constructor.setAccessible(true);
      instance = constructor.newInstance();
    }
    main.setAccessible(true);
    main.invoke(instance, args);
  }

  private static int report(Throwable thrown) {
    if (!(thrown instanceof Exit)) {
      System.err.print("Exception in thread \"main\" ");
      thrown.printStackTrace();
    }
    return 1;
  }

  private static Thread nextUserThread() {
    for (Thread thread : threads()) {
      if (thread != Thread.currentThread() && !thread.isDaemon()) {
        return thread;
      }
    }
    return null;
  }

  private static Thread[] threads() {
    Thread[] threads = new Thread[THREADS.activeCount() + 16];
    return Arrays.copyOf(threads, THREADS.enumerate(threads));
  }

  /** Closes the streams unflushed, so that nothing printed from now on counts. */
  private synchronized void end(int result) {
    if (ended.getCount() == 0) {
      return;
    }
    status = result;
    try {
      stdin.close();
      stdout.close();
      stderr.close();
    } catch (IOException failure) {
      status = 1;
    }
    ended.countDown();
  }

  /**
   * Unwinds the thread that called {@code System.exit}.
   */
  private static final class Exit extends Error {
    private static final long serialVersionUID = 1;

    Exit() {
      super(null, null, false, false);
    }
  }
}
