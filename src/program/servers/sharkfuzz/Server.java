package sharkfuzz;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.jar.JarFile;

/** Runs a program once for each request. The protocol is in src/exec/warm.rs. */
public final class Server {
  private static final long CLEAN = 0;
  private static final long SPENT = 1;
  private static final long UNFIT_PROGRAM = 2;

  private Server() {}

  /** Takes the class path, the main class or nothing for a jar's own, and its arguments. */
  public static void main(String[] args)
      throws IOException, InterruptedException, IllegalAccessException {
    String[] control = System.getenv("SHARKFUZZ_CONTROL").split(" ");
    String mainClass = args[1].isEmpty() ? mainClassOf(args[0]) : args[1];
    Classes classes = new Classes(args[0], mainClass);
    ByteBuffer reply = ByteBuffer.allocate(32).order(ByteOrder.LITTLE_ENDIAN);
    try (InputStream requests = new FileInputStream("/dev/fd/" + control[0]);
        OutputStream replies = new FileOutputStream("/dev/fd/" + control[1])) {
      replies.write(reply.array());
      while (requests.read() >= 0) {
        long start = System.nanoTime();
        Case current =
            new Case(classes.cleanLoader(), mainClass, Arrays.copyOfRange(args, 2, args.length));
        int status = current.run();
        // Wall time stands in for CPU time, which the JVM cannot give cheaply for one case.
        reply.putLong(0, (status & 0xff) << 8).putLong(8, (System.nanoTime() - start) / 1000);
        long condition = current.awaitThreads() ? CLEAN : SPENT;
        reply.putLong(24, classes.touchSharedState() ? UNFIT_PROGRAM : condition);
        replies.write(reply.array());
      }
    }
    Runtime.getRuntime().halt(0);
  }

  private static String mainClassOf(String jar) throws IOException {
    try (JarFile file = new JarFile(jar)) {
      return file.getManifest().getMainAttributes().getValue("Main-Class");
    }
  }
}
