package sharkfuzz;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;

/**
 * Gives classes fresh static state without loading them again, which keeps their compiled code.
 *
 * <p>Only the main class's initialiser can be run again, because only it is known to come first.
 */
final class Statics {
  private static final String INITIALIZER = "<clinit>";
  // Of the same length, so that it can be written in place.
  private static final String RENAMED_INITIALIZER = "$clinit$";
  private static final int ENUM = 0x4000;

  private Statics() {}

  static boolean hasInitializer(ClassFile file) {
    return file.methods.stream().anyMatch(method -> isInitializer(file, method));
  }

  /** Turns the initialiser into an ordinary method, and returns whether the class allows that. */
  static boolean makeResettable(ClassFile file) {
    if ((file.bytes.getChar(file.poolEnd) & (Modifier.INTERFACE | ENUM)) != 0) {
      return false;
    }
    for (ClassFile.Member field : file.fields) {
      if (isVariable(file, field)) {
        int flags = file.bytes.getChar(field.flagsAt);
        file.bytes.putChar(field.flagsAt, (char) (flags & ~Modifier.FINAL));
      }
    }
    for (ClassFile.Member method : file.methods) {
      if (isInitializer(file, method)) {
        byte[] name = RENAMED_INITIALIZER.getBytes(StandardCharsets.UTF_8);
        int text = file.constantAt(method.nameAt) + 2;
        System.arraycopy(name, 0, file.bytes.array(), text, name.length);
      }
    }
    return true;
  }

  static void clear(Class<?> type) throws IllegalAccessException {
    for (Field field : type.getDeclaredFields()) {
      if ((field.getModifiers() & (Modifier.STATIC | Modifier.FINAL)) == Modifier.STATIC) {
        field.setAccessible(true);
        field.set(null, Array.get(Array.newInstance(field.getType(), 1), 0));
      }
    }
  }

  /** Does what the JVM would do on first use, if the class was made resettable. */
  static void initialize(Class<?> type) throws ReflectiveOperationException {
    try {
      for (Method method : type.getDeclaredMethods()) {
        if (method.getName().equals(RENAMED_INITIALIZER)) {
          method.setAccessible(true);
          method.invoke(null);
        }
      }
    } catch (InvocationTargetException thrown) {
      if (thrown.getCause() instanceof Error) {
        throw thrown;
      }
      throw new ExceptionInInitializerError(thrown.getCause());
    }
  }

  private static boolean isVariable(ClassFile file, ClassFile.Member field) {
    int flags = file.bytes.getChar(field.flagsAt);
    return Modifier.isStatic(flags) && !(field.isConstant && Modifier.isFinal(flags));
  }

  private static boolean isInitializer(ClassFile file, ClassFile.Member method) {
    return file.textAt(method.nameAt).equals(INITIALIZER);
  }
}
