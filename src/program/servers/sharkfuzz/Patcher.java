package sharkfuzz;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * Rewrites a class's constant pool, so that what would end the JVM or close its streams goes to
 * {@link Case}. The layout is in section 4.4 of the JVM specification.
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

  private static final int POOL_COUNT_AT = 8;
  private static final int UTF8 = 1;
  private static final int LONG = 5;
  private static final int DOUBLE = 6;
  private static final int CLASS = 7;
  private static final int FIELD_REF = 9;
  private static final int METHOD_REF = 10;

  /** The length of each kind of entry after its tag. */
  private static final int[] LENGTHS = {
    0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2
  };

  private boolean sawSharedState;

  boolean sawSharedState() {
    return sawSharedState;
  }

  byte[] patch(byte[] original) throws IOException {
    ByteBuffer file = ByteBuffer.wrap(original);
    int count = file.getChar(POOL_COUNT_AT);
    // Where each entry's content starts, just after its tag.
    int[] starts = new int[count];
    int end = POOL_COUNT_AT + 2;
    for (int index = 1; index < count; index++) {
      int tag = file.get(end);
      starts[index] = end + 1;
      end += 1 + LENGTHS[tag] + (tag == UTF8 ? file.getChar(end + 1) : 0);
      if (tag == LONG || tag == DOUBLE) {
        index++;
      }
    }
    for (int start : starts) {
      int tag = start == 0 ? 0 : file.get(start - 1);
      if (tag == FIELD_REF || tag == METHOD_REF) {
        String member = nameAt(file, starts, start) + "." + nameAt(file, starts, start + 2);
        sawSharedState |= SHARED_STATE.contains(member);
        if (REDIRECTED.contains(member)) {
          file.putChar(start, (char) (count + 1));
        }
      }
    }
    file.putChar(POOL_COUNT_AT, (char) (count + 2));

    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream patched = new DataOutputStream(bytes);
    patched.write(original, 0, end);
    patched.writeByte(UTF8);
    patched.writeUTF(Case.class.getName().replace('.', '/'));
    patched.writeByte(CLASS);
    patched.writeShort(count);
    patched.write(original, end, original.length - end);
    return bytes.toByteArray();
  }

  /**
   * The name of the class or name-and-type entry whose index stands at {@code position}.
   */
  private static String nameAt(ByteBuffer file, int[] starts, int position) {
    int text = starts[file.getChar(starts[file.getChar(position)])];
    return new String(file.array(), text + 2, file.getChar(text), StandardCharsets.UTF_8);
  }
}
