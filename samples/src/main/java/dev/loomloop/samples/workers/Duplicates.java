package dev.loomloop.samples.workers;

import static dev.loomloop.api.Async.setInterval;
import static dev.loomloop.api.Async.withSignal;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.core.EventLoop;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** A command-line tool that lists the duplicate files under a folder. Ctrl-C stops it and prints what it has so far. */
public final class Duplicates {
    private Duplicates() {}

    public static void main(String[] args) {
        Path root = Path.of(args.length == 0 ? "." : args[0]);
        if (args.length > 1 || !Files.isDirectory(root)) {
            System.err.println("Give one folder to search, not: " + String.join(" ", args));
            System.exit(2);
        }
        AbortController ctrlC = new AbortController();
        CompletableFuture<Boolean> ended = new CompletableFuture<>();
        // The JVM runs this on Ctrl-C, and exits only when it returns.
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            ctrlC.abort();
            ended.join();
        }));
        try {
            EventLoop.run(() -> search(root, ctrlC.signal()));
        } finally {
            ended.complete(true);
        }
    }

    static void search(Path root, AbortSignal stop) {
        DuplicateFinder finder = new DuplicateFinder();
        String note = "";
        try (var _ = setInterval(() -> System.err.printf("\r%-50s", finder.progress()), 100)) {
            withSignal(stop, () -> finder.search(root));
        } catch (AbortException _) {
            note = " so far; stopped while " + finder.progress();
        }
        System.err.printf("\r%50s\r", "");
        finder.skipped().forEach(problem -> System.err.println("skipped: " + problem));

        long wasted = 0;
        for (var group : finder.duplicates()) {
            System.out.printf("%,d bytes each:%n", group.getKey().size());
            group.getValue().stream().sorted().forEach(file -> System.out.println("  " + root.relativize(file)));
            wasted += group.getKey().size() * (group.getValue().size() - 1);
        }
        System.out.printf("%,d bytes in duplicates%s%n", wasted, note);
    }
}
