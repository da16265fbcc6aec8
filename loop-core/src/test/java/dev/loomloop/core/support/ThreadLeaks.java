package dev.loomloop.core.support;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.HotSpotDiagnosticMXBean.ThreadDumpFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the threads, virtual ones too, that were started since {@link #watch} and still run the library's code. */
public final class ThreadLeaks implements AutoCloseable {
    private static final Pattern THREAD = Pattern.compile("(?ms)^#(\\d+) .*?(?=^#\\d|\\z)");

    /** Ids only grow, so every later thread has a higher one. */
    private final long lastIdBefore = Thread.ofVirtual().unstarted(() -> {}).threadId();

    private ThreadLeaks() {}

    public static ThreadLeaks watch() {
        return new ThreadLeaks();
    }

    /** The name and stack of each such thread. */
    public List<String> alive() {
        return THREAD.matcher(dump())
                .results()
                .filter(thread -> Long.parseLong(thread.group(1)) > lastIdBefore)
                .filter(thread -> Long.parseLong(thread.group(1))
                        != Thread.currentThread().threadId())
                .map(thread -> thread.group())
                .filter(thread -> thread.contains("loomloop"))
                .toList();
    }

    /** Fails the test unless they all end. A thread may still be taking its last steps when its loop reports closed. */
    @Override
    public void close() {
        try {
            Eventually.holds("no thread is left", () -> alive().isEmpty());
        } catch (AssertionError timeout) {
            throw new AssertionError("Threads left behind:\n" + String.join("", alive()), timeout);
        }
    }

    private static String dump() {
        try {
            Path folder = Files.createTempDirectory("threads");
            Path file = folder.resolve("dump.txt");
            ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                    .dumpThreads(file.toString(), ThreadDumpFormat.TEXT_PLAIN);
            String dump = Files.readString(file);
            Files.delete(file);
            Files.delete(folder);
            return dump;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
