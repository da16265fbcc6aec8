package dev.loomloop.core;

import dev.loomloop.core.inspect.TraceLog;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Records what loops do, as Chrome trace-event JSON for Perfetto or {@code chrome://tracing}: phases, callbacks, drains
 * and bodies, with arrows from the code that scheduled each. Give it to {@link EventLoop.Builder#trace}. Every loop
 * gets a track of its own. Safe from any thread.
 *
 * <p>It reads the stack at each scheduling, so a traced loop is many times slower.
 */
public final class TraceRecorder {
    final TraceLog log;

    /** A recorder that keeps the first million events. */
    public TraceRecorder() {
        this(1_000_000);
    }

    /** A recorder that keeps the first so many events. The recording says how many it left out. */
    public TraceRecorder(int maxEvents) {
        if (maxEvents < 1) {
            throw new IllegalArgumentException("maxEvents must be at least 1: " + maxEvents);
        }
        log = new TraceLog(maxEvents);
    }

    /** Writes all that has finished so far. It blocks, so on a loop use {@code blocking}. */
    public void writeTo(Path file) throws IOException {
        try (var out = Files.newBufferedWriter(file)) {
            writeTo(out);
        }
    }

    /** Writes all that has finished so far, and leaves the writer open. */
    public void writeTo(Writer out) throws IOException {
        log.writeTo(out);
    }
}
