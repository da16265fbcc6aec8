package dev.loomloop.samples.demo;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;

import dev.loomloop.api.Action;
import dev.loomloop.api.Async;
import dev.loomloop.api.Phases;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.StalledLoopException;
import dev.loomloop.fs.Fs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;

/** The classic event loop puzzles. Each runs on a loop of its own, and each line shows the phase that printed it. */
final class OrderTour {
    private static final long TIMER_MILLIS = 300;
    private static final long WORK_MILLIS = 500;

    private OrderTour() {}

    static void run() throws IOException {
        show("Script, then ticks, then promises, then timers", OrderTour::script);

        Path file = Files.createTempFile("loomloop-demo", ".txt");
        try {
            show("From a file callback, an immediate always beats a timeout", () -> fromAFileCallback(file));
        } finally {
            Files.delete(file);
        }

        besideATimer(
                "in an async body with no await delays",
                work -> async(work::finish).andFinally(OrderTour::done));
        besideATimer("in a tick that requeues itself delays", work -> inSlices(work, Async::nextTick));
        besideATimer("sliced by setImmediate does not delay", work -> inSlices(work, Async::setImmediate));
        besideATimer(
                "given to compute does not delay", work -> compute(work::finish).andFinally(OrderTour::done));

        try {
            show("A main that can never finish is an error, not a hang", OrderTour::waitForEver);
        } catch (StalledLoopException stalled) {
            System.out.print(String.valueOf(stalled.getMessage()).indent(2));
        }
    }

    private static void script() {
        log("script start");
        setTimeout(() -> log("setTimeout"), 0);
        Promise.resolve(0).thenAccept(_ -> log("promise1")).thenAccept(_ -> log("promise2"));
        nextTick(() -> log("nextTick"));
        log("script end");
    }

    private static void fromAFileCallback(Path file) {
        Fs.readFile(file).thenAccept(_ -> {
            log("file read");
            setTimeout(() -> log("timeout"), 0);
            setImmediate(() -> log("immediate"));
            nextTick(() -> log("tick"));
        });
    }

    private static void besideATimer(String how, Consumer<Work> start) {
        show(WORK_MILLIS + " ms of work " + how + " a " + TIMER_MILLIS + " ms timer", () -> {
            var work = new Work(System.nanoTime());
            setTimeout(() -> log("timer fired after " + work.elapsedMillis() + " ms"), TIMER_MILLIS);
            start.accept(work);
        });
    }

    private static void inSlices(Work work, Consumer<Action> schedule) {
        if (work.isFinished()) {
            done();
        } else {
            schedule.accept(() -> inSlices(work, schedule));
        }
    }

    private static void done() {
        log("work done");
    }

    private static void waitForEver() {
        log("awaiting a promise that nothing will settle");
        await(Promise.withResolvers().promise());
    }

    private static void show(String title, Runnable program) {
        System.out.println("\n" + title);
        EventLoop.run(program::run);
    }

    private static void log(String line) {
        System.out.printf("  %-8s %s%n", Phases.current().name().toLowerCase(Locale.ROOT), line);
    }

    /** Keeps a core busy for a fixed time, so that the tour reads the same on any machine. */
    private record Work(long startNanos) {
        long elapsedMillis() {
            return Duration.ofNanos(System.nanoTime() - startNanos).toMillis();
        }

        boolean isFinished() {
            return elapsedMillis() >= WORK_MILLIS;
        }

        void finish() {
            while (!isFinished()) {
                Thread.onSpinWait();
            }
        }
    }
}
