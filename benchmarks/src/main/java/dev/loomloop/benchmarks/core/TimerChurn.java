package dev.loomloop.benchmarks.core;

import static dev.loomloop.api.Async.setTimeout;

import dev.loomloop.api.TimerHandle;
import io.activej.eventloop.Eventloop;
import io.activej.reactor.schedule.ScheduledRunnable;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.stream.Stream;

/** Timeouts that never fire: each new timer takes the place of the oldest. */
final class TimerChurn {
    private static final int LIVE = 10_000;
    private static final int DURATIONS = 16;

    private TimerChurn() {}

    static int loomloop(int operations) {
        return churn(operations, new TimerHandle[LIVE], millis -> setTimeout(() -> {}, millis), TimerHandle::cancel);
    }

    static void vertx(Context context, int operations, CompletableFuture<Integer> done) {
        Vertx vertx = context.owner();
        done.complete(churn(operations, new Long[LIVE], millis -> vertx.setTimer(millis, _ -> {}), vertx::cancelTimer));
    }

    static void activeJ(Eventloop loop, int operations, CompletableFuture<Integer> done) {
        done.complete(churn(
                operations,
                new ScheduledRunnable[LIVE],
                millis -> loop.delay(millis, () -> {}),
                ScheduledRunnable::cancel));
    }

    /** A timer that is only a fresh deadline in the list for its duration. */
    private static final class Deadline {
        @SuppressWarnings("UnusedVariable") // None falls due.
        long dueNanos;

        Deadline previous = this;
        Deadline next = this;

        Deadline append(long millis) {
            Deadline last = new Deadline();
            last.dueNanos = System.nanoTime() + millis * 1_000_000;
            last.previous = previous;
            last.next = this;
            previous.next = last;
            previous = last;
            return last;
        }

        void unlink() {
            previous.next = next;
            next.previous = previous;
        }
    }

    static int floor(int operations) {
        Deadline[] lists = Stream.generate(Deadline::new).limit(DURATIONS).toArray(Deadline[]::new);
        return churn(
                operations,
                new Deadline[LIVE],
                millis -> lists[(int) (millis / 1_000) % DURATIONS].append(millis),
                Deadline::unlink);
    }

    private static <T> int churn(int operations, T[] live, LongFunction<T> set, Consumer<T> cancel) {
        int cancelled = 0;
        for (int i = 0; i < operations + LIVE; i++) {
            int slot = i % LIVE;
            if (i >= LIVE) {
                cancel.accept(live[slot]);
                cancelled++;
            }
            if (i < operations) {
                live[slot] = set.apply(60_000 + (i % DURATIONS) * 1_000L);
            }
        }
        return cancelled;
    }
}
