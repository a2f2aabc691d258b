// Compiles one source file to a jar that starts its first class with a `main`. Unlike javac, it lets a public class
// have any name.
import java.io.*;
import java.net.*;
import java.nio.file.*;
import java.util.*;
import java.util.jar.*;
import javax.tools.*;

class Jar {
    public static void main(String[] arguments) throws Exception {
        Path path = Path.of(arguments[0]), folder = Files.createDirectory(Path.of("classes"));
        String code = new String(Files.readAllBytes(path), "UTF-8");
        JavaFileObject source = new SimpleJavaFileObject(path.toUri(), JavaFileObject.Kind.SOURCE) {
            public CharSequence getCharContent(boolean ignoreErrors) {
                return code;
            }

            public boolean isNameCompatible(String name, Kind kind) {
                return !name.endsWith("-info");
            }
        };
        List<String> options = List.of("-nowarn", "-proc:none", "-d", folder.toString());
        if (!ToolProvider.getSystemJavaCompiler().getTask(null, null, null, options, null, List.of(source)).call()) {
            System.exit(1);
        }
        List<String> entries = new ArrayList<>();
        Files.walk(folder).filter(Files::isRegularFile).forEach(file -> entries.add(folder.relativize(file).toString()));
        Collections.sort(entries);

        Manifest manifest = new Manifest();
        manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
        manifest.getMainAttributes().putValue("Main-Class", mainClass(folder, entries));
        try (JarOutputStream jar = new JarOutputStream(new FileOutputStream(arguments[1]), manifest)) {
            for (String entry : entries) {
                jar.putNextEntry(new JarEntry(entry));
                Files.copy(folder.resolve(entry), jar);
            }
        }
    }

    static String mainClass(Path folder, List<String> entries) throws Exception {
        ClassLoader loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, null);
        for (String entry : entries) {
            String name = entry.replaceFirst("\\.class$", "").replace('/', '.');
            if (Arrays.stream(loader.loadClass(name).getDeclaredMethods()).anyMatch(m -> m.getName().equals("main"))) {
                return name;
            }
        }
        System.err.println("error: no class has a main method, and Java can only be run as a program");
        System.exit(1);
        return null;
    }
}
