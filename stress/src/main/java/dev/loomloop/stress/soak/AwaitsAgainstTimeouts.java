package dev.loomloop.stress.soak;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.runScope;
import static dev.loomloop.api.Async.withTimeout;

import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import java.time.Duration;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/**
 * Bodies await replies that another thread sends at about their deadline. Every await must end, with its own reply or
 * with the timeout, and leave nothing behind.
 */
public final class AwaitsAgainstTimeouts {
    private static final int BODIES = 250;
    private static final long PATIENCE_SECONDS = 30;

    private final Verdict verdict = Verdict.watchingThisJvm();
    private final Queue<Runnable> replies = new ConcurrentLinkedQueue<>();

    // Written by the loop.
    private final AtomicLong begun = new AtomicLong();
    private long answered;
    private long timedOut;

    /** Follows the replies' delay, so that about one await in ten times out on any machine. */
    private long limitNanos = 1_000_000;

    private AwaitsAgainstTimeouts() {}

    /** The argument is the number of awaits; ten million by default. */
    public static void main(String[] args) throws Exception {
        new AwaitsAgainstTimeouts().run(args.length == 0 ? 10_000_000 : Long.parseLong(args[0]));
    }

    private void run(long count) throws Exception {
        Thread.ofPlatform().daemon().start(this::reply);
        try (EventLoop loop = EventLoop.start()) {
            awaitUntil(loop, count / 10);
            Footprint base = Footprint.measure();
            awaitUntil(loop, count);
            Footprint end = Footprint.measure();

            System.out.printf("%,d answered and %,d timed out; %s, then %s%n", answered, timedOut, base, end);
            end.checkFlatSince(base, verdict);
            verdict.check(answered + timedOut == count, "some awaits never ended");
            verdict.check(Math.min(answered, timedOut) > count / 100, "one side nearly always won, so little raced");
            verdict.check(loop.metrics().timers() == 0, "timers are left");
        }
        verdict.exit();
    }

    private void awaitUntil(EventLoop loop, long total) throws InterruptedException {
        CompletableFuture<?> all = loop.submit(() -> runScope(scope -> {
            for (int i = 0; i < BODIES; i++) {
                scope.fork(() -> {
                    while (begun.get() < total) {
                        awaitOnce(begun.incrementAndGet());
                    }
                });
            }
        }));
        for (long seen = -1; seen != begun.get(); ) {
            seen = begun.get();
            try {
                all.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
                return;
            } catch (ExecutionException e) {
                verdict.fail("A body", e);
                return;
            } catch (TimeoutException e) {
                // It is only stuck if nothing has begun meanwhile.
            }
        }
        verdict.check(false, "stuck:\n" + loop.dump());
    }

    private void awaitOnce(long number) {
        Deferred<Long> reply = Promise.withResolvers();
        replies.add(() -> reply.resolve(number));
        try {
            long got = withTimeout(Duration.ofNanos(limitNanos), () -> await(reply.promise()));
            verdict.check(got == number, "a wrong reply");
            answered++;
            limitNanos = Math.max(1, limitNanos - 100);
        } catch (DeadlineException e) {
            timedOut++;
            limitNanos += 900;
        }
    }

    private void reply() {
        while (true) {
            for (int left = BODIES; left > 0 && !replies.isEmpty(); left--) {
                replies.remove().run();
            }
            LockSupport.parkNanos(replies.isEmpty() ? Jobs.roll(3_000_000) : 0);
        }
    }
}
