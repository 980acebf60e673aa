package sharkfuzz;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.Map;

/** The program's classes: read and patched once, and defined anew for each case. */
final class Classes {
  private static final byte[] NOT_THE_PROGRAMS = new byte[0];
  private static final ClassLoader PLATFORM = ClassLoader.getSystemClassLoader().getParent();

  private final Map<String, byte[]> patched = new HashMap<>();
  private final Patcher patcher = new Patcher();
  private final URLClassLoader files;

  Classes(String classPath) throws IOException {
    files = new URLClassLoader(new URL[] {new File(classPath).toURI().toURL()}, null);
  }

  ClassLoader newLoader() {
    return new Loader();
  }

  synchronized boolean touchSharedState() {
    return patcher.sawSharedState();
  }

  private synchronized byte[] bytesOf(String name) throws IOException {
    byte[] bytes = patched.get(name);
    if (bytes == null) {
      URL file = files.findResource(name.replace('.', '/') + ".class");
      bytes = file == null ? NOT_THE_PROGRAMS : patcher.patch(read(file));
      patched.put(name, bytes);
    }
    return bytes;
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
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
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
