package dev.loomloop.samples.demo;

import dev.loomloop.core.EventLoop;
import java.nio.file.Files;
import java.nio.file.Path;

/** A tour of the loop's order, then a real job. The one argument, if any, is the folder to hash. */
public final class Demo {
    private Demo() {}

    public static void main(String[] args) throws Exception {
        Path folder = Path.of(args.length == 0 ? "" : args[0]).toAbsolutePath();
        if (args.length > 1 || !Files.isDirectory(folder)) {
            System.err.println(
                    "Give the demo one folder to hash, or none for this one. Got: " + String.join(" ", args));
            System.exit(2);
        }
        OrderTour.run();
        System.out.println("\nHashing every file in " + folder + " while a timer ticks");
        EventLoop.run(() -> FolderHash.print(folder));
    }
}
