package dev.loomloop.core.support;

import static java.time.Duration.ofMillis;

import dev.loomloop.api.Action;
import dev.loomloop.api.Block;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Records what a program does on a virtual clock. Owned by the loop while it runs, and by the test afterwards. */
public final class Trace {
    private final VirtualClock clock = new VirtualClock();
    private final List<String> lines = new ArrayList<>();

    /** A loop on this trace's clock whose error hooks log, as "uncaught", "unhandled" or "handled" and the message. */
    public EventLoop.Builder builder() {
        return EventLoop.builder()
                .clock(clock)
                .onUncaughtException(error -> log("uncaught " + error.getMessage()))
                .onUnhandledRejection(error -> log("unhandled " + error.getMessage()))
                .onRejectionHandled(error -> log("handled " + error.getMessage()));
    }

    /** Runs the program on such a loop, and returns the lines. */
    public <X extends Exception> List<String> of(Block<X> main) throws X {
        builder().run(main);
        return lines();
    }

    public void log(Object line) {
        lines.add(String.valueOf(line));
    }

    /** Logs {@code line@milliseconds}. */
    public void stamp(Object line) {
        log(line + "@" + clock.elapsed().toMillis());
    }

    public Action logs(String line) {
        return () -> log(line);
    }

    public Action stamps(String line) {
        return () -> stamp(line);
    }

    /** Stamps "returned", or the simple name of what the block throws. */
    public void stampOutcome(Block<?> block) {
        try {
            block.run();
            stamp("returned");
        } catch (Exception e) {
            stamp(e.getClass().getSimpleName());
        }
    }

    /** Takes that long without giving way. */
    public void busy(long millis) {
        clock.advance(ofMillis(millis));
    }

    public List<String> lines() {
        return List.copyOf(lines);
    }

    /** An action that throws an {@link IOException} with the message. */
    public static Action failsWith(String message) {
        return () -> {
            throw new IOException(message);
        };
    }

    /** A promise that nobody can settle. */
    public static <T> Promise<T> never() {
        return Promise.<T>withResolvers().promise();
    }
}
