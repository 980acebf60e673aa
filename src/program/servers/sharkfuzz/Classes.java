package sharkfuzz;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The program's classes: read and patched once, and defined anew where a case left state in them.
 */
final class Classes {
  private static final byte[] NOT_THE_PROGRAMS = new byte[0];
  private static final ClassLoader PLATFORM = ClassLoader.getSystemClassLoader().getParent();

  private final Map<String, byte[]> patched = new HashMap<>();
  private final Patcher patcher = new Patcher();
  private final Set<String> withLastingState = new HashSet<>();
  private final URLClassLoader files;
  private final String mainClass;
  private Loader loader = new Loader();

  Classes(String classPath, String mainClass) throws IOException {
    this.mainClass = mainClass;
    files = new URLClassLoader(new URL[] {new File(classPath).toURI().toURL()}, null);
  }

  /** Its classes have no state from an earlier case. */
  ClassLoader cleanLoader() throws IllegalAccessException {
    // Looking at a class's fields may define more classes.
    for (int index = 0; index < loader.defined.size() && !loader.hasLastingState; index++) {
      Statics.clear(loader.defined.get(index));
    }
    if (loader.hasLastingState) {
      loader = new Loader();
    }
    return loader;
  }

  synchronized boolean touchSharedState() {
    return patcher.sawSharedState();
  }

  private synchronized byte[] bytesOf(String name) throws IOException {
    byte[] bytes = patched.get(name);
    if (bytes == null) {
      URL file = files.findResource(name.replace('.', '/') + ".class");
      bytes = file == null ? NOT_THE_PROGRAMS : patch(name, new ClassFile(read(file)));
      patched.put(name, bytes);
    }
    return bytes;
  }

  private byte[] patch(String name, ClassFile file) throws IOException {
    if (Statics.hasInitializer(file) && !(name.equals(mainClass) && Statics.makeResettable(file))) {
      withLastingState.add(name);
    }
    return patcher.patch(file);
  }

  private synchronized boolean hasLastingState(String name) {
    return withLastingState.contains(name);
  }

  private static byte[] read(URL file) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    byte[] chunk = new byte[8192];
    try (InputStream stream = file.openStream()) {
      for (int count = stream.read(chunk); count >= 0; count = stream.read(chunk)) {
        bytes.write(chunk, 0, count);
      }
    }
    return bytes.toByteArray();
  }

  private final class Loader extends ClassLoader {
    private final List<Class<?>> defined = new CopyOnWriteArrayList<>();
    private volatile boolean hasLastingState;

    Loader() {
      super(PLATFORM);
    }

    /** Asks the program first, because a miss in the platform costs an exception. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
        throws ClassNotFoundException {
      if (name.equals(Case.class.getName())) {
        return Case.class;
      }
      try {
        byte[] bytes = bytesOf(name);
        if (bytes == NOT_THE_PROGRAMS) {
          return Class.forName(name, false, PLATFORM);
        }
        hasLastingState |= hasLastingState(name);
        Class<?> loaded = findLoadedClass(name);
        if (loaded == null) {
          loaded = defineClass(name, bytes, 0, bytes.length);
          defined.add(loaded);
        }
        return loaded;
      } catch (IOException failure) {
        throw new ClassNotFoundException(name, failure);
      }
    }

    @Override
    protected URL findResource(String name) {
      return files.findResource(name);
    }
  }
}
