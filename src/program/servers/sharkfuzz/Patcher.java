package sharkfuzz;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/**
 * Rewrites a class's constant pool, so that what would end the JVM or close its streams goes to
 * {@link Case}.
 */
final class Patcher {
  private static final List<String> REDIRECTED =
      Arrays.asList(
          "java/lang/System.exit",
          "java/io/FileDescriptor.in",
          "java/io/FileDescriptor.out",
          "java/io/FileDescriptor.err");

  /** Their effects outlive a class loader, so a program that names one runs cold. */
  private static final List<String> SHARED_STATE =
      Arrays.asList(
          "java/lang/ProcessBuilder.start",
          "java/lang/Runtime.addShutdownHook",
          "java/lang/Runtime.exec",
          "java/lang/Runtime.exit",
          "java/lang/Runtime.halt",
          "java/lang/System.clearProperty",
          "java/lang/System.getProperties",
          "java/lang/System.setProperties",
          "java/lang/System.setProperty",
          "java/lang/System.setSecurityManager",
          "java/lang/Thread.setDefaultUncaughtExceptionHandler",
          "java/lang/reflect/Field.setAccessible",
          "java/util/Locale.setDefault",
          "java/util/TimeZone.setDefault");

  private static final int FIELD_REF = 9;
  private static final int METHOD_REF = 10;

  private boolean sawSharedState;

  boolean sawSharedState() {
    return sawSharedState;
  }

  byte[] patch(ClassFile file) throws IOException {
    int count = file.constants.length;
    for (int start : file.constants) {
      int tag = start == 0 ? 0 : file.bytes.get(start - 1);
      if (tag == FIELD_REF || tag == METHOD_REF) {
        String member =
            file.textAt(file.constantAt(start)) + "." + file.textAt(file.constantAt(start + 2));
        sawSharedState |= SHARED_STATE.contains(member);
        if (REDIRECTED.contains(member)) {
          file.bytes.putChar(start, (char) (count + 1));
        }
      }
    }
    file.bytes.putChar(ClassFile.POOL_COUNT_AT, (char) (count + 2));

    byte[] original = file.bytes.array();
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream patched = new DataOutputStream(bytes);
    patched.write(original, 0, file.poolEnd);
    patched.writeByte(ClassFile.UTF8);
    patched.writeUTF(Case.class.getName().replace('.', '/'));
    patched.writeByte(ClassFile.CLASS);
    patched.writeShort(count);
    patched.write(original, file.poolEnd, original.length - file.poolEnd);
    return bytes.toByteArray();
  }
}
