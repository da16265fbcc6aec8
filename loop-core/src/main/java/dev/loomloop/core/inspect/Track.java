package dev.loomloop.core.inspect;

import dev.loomloop.api.Phase;
import java.util.ArrayDeque;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One loop's nested slices in a trace. Owned by the loop. */
final class Track {
    private static final class Slice {
        final String category;
        final long startNanos = System.nanoTime();
        String name;

        /** A phase in which nothing happened is left out. */
        boolean worthKeeping;

        Slice(String category, String name, boolean worthKeeping) {
            this.category = category;
            this.name = name;
            this.worthKeeping = worthKeeping;
        }
    }

    private final TraceLog log;
    private final int id;
    private final ArrayDeque<Slice> open = new ArrayDeque<>();

    Track(TraceLog log, String name) {
        this.log = log;
        this.id = log.newTrack(name);
    }

    void enter(Phase phase) {
        endAll();
        open.push(new Slice("phase", phase.name().toLowerCase(Locale.ROOT), false));
    }

    void begin(String category, String name) {
        if (!open.isEmpty()) {
            open.getFirst().worthKeeping = true;
        }
        open.push(new Slice(category, name, true));
    }

    /** Renames the innermost slice, unless there is no better name. */
    void rename(@Nullable String name) {
        if (name != null) {
            open.getFirst().name = name;
        }
    }

    void end() {
        Slice slice = open.pop();
        if (slice.worthKeeping) {
            log.slice(id, slice.category, slice.name, slice.startNanos);
        }
    }

    void endAll() {
        while (!open.isEmpty()) {
            end();
        }
    }

    long flowOut() {
        return log.flowFrom(id);
    }

    void flowIn(long flow) {
        if (flow != 0) {
            log.flowTo(id, flow);
        }
    }
}
