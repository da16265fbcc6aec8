package dev.loomloop.benchmarks.harness;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts further JVMs like this one. */
public final class Jvm {
    private Jvm() {}

    /** Returns the command that runs a class on this JDK and class path. */
    public static List<String> command(List<String> jvmArguments, Class<?> main, String... arguments) {
        return command(System.getProperty("java.class.path"), jvmArguments, main, arguments);
    }

    /** The same on another class path. */
    public static List<String> command(
            String classPath, List<String> jvmArguments, Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(jvmArguments);
        command.addAll(List.of("-cp", classPath, main.getName()));
        command.addAll(List.of(arguments));
        return command;
    }
}
