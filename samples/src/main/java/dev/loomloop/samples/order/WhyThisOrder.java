package dev.loomloop.samples.order;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;

import dev.loomloop.api.Phases;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import java.util.Locale;

/** Each line has the number of its place in the output, the phase that printed it, and the reason. */
public final class WhyThisOrder {
    private WhyThisOrder() {}

    public static void main(String[] args) {
        EventLoop.run(() -> {
            log(1, "main runs first, up to its end or its first wait");
            Promise.resolve(0).thenAccept(_ -> {
                log(5, "microtasks come after the ticks, oldest first");
                nextTick(() -> log(7, "a tick from a microtask waits for all microtasks"));
            });
            async(() -> {
                log(2, "an async body starts at once");
                await(Promise.resolve(0));
                log(6, "and resumes as a microtask, even if the promise was settled");
            });
            nextTick(() -> log(4, "ticks run as soon as the current code has ended"));
            offload(() -> "done").thenAccept(_ -> inPoll());
            log(3, "the body gave way at its await, so main goes on");
        });
    }

    private static void inPoll() {
        log(8, "work from other threads arrives in poll");
        setTimeout(() -> log(12, "timers end the turn, so from poll an immediate always comes first"), 0);
        setImmediate(() -> {
            log(9, "check follows poll");
            nextTick(() -> log(10, "ticks and microtasks drain after every callback"));
        });
        setImmediate(() -> log(11, "and only then does the next callback of the phase run"));
    }

    private static void log(int place, String reason) {
        System.out.printf("%2d %-7s %s%n", place, Phases.current().name().toLowerCase(Locale.ROOT), reason);
    }
}
