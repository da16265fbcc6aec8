package dev.loomloop.stress.soak;

import static dev.loomloop.api.Async.await;

import dev.loomloop.api.Callback;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/** The soak run's mix of work. Each kind is started at a steady rate, by a thread that belongs to no loop. */
final class Load {
    /** A slow machine lowers the rate instead of piling up work. */
    private static final int MAX_IN_FLIGHT = 400;

    /**
     * One kind of work.
     *
     * @param start starts one piece, which tells the callback how it ended
     * @param ends each way in which a piece can end
     */
    private record Source(String kind, int perSecond, Consumer<Callback<String>> start, List<String> ends) {}

    private final EventLoop loop;
    private final Ledger ledger;
    private final Verdict verdict;
    private final List<Source> sources;

    Load(EventLoop loop, Ledger ledger, Verdict verdict, Jobs jobs, Web web) {
        this.loop = loop;
        this.ledger = ledger;
        this.verdict = verdict;
        sources = List.of(
                new Source("task", 12_000, end -> loop.execute(() -> end.done(null, "ran")), List.of("ran")),
                new Source("awaits", 1_500, body(Jobs::awaits), List.of("returned")),
                new Source("timeout", 1_500, body(Jobs::timeout), List.of("in time", "timed out")),
                new Source("abort", 1_000, body(Jobs::abort), List.of("returned", "aborted")),
                new Source("cancel", 1_000, this::submitAndCancel, List.of("cancelled")),
                new Source("file", 300, body(jobs::fileWork), List.of("returned", "aborted")),
                new Source("worker", 20, body(Jobs::workerCrash), List.of("threw", "terminated")),
                new Source("client", 100, end -> Thread.startVirtualThread(() -> visit(web, end)), Web.ENDS));
    }

    /** Returns when the last piece has been started. */
    void apply(Duration length) throws InterruptedException {
        List<Thread> drivers = sources.stream()
                .map(source -> Thread.ofPlatform().start(() -> drive(source, length)))
                .toList();
        for (Thread driver : drivers) {
            driver.join();
        }
    }

    /** A run in which, say, no timeout ever won has not tested timeouts. */
    void checkEachEndWasSeen() {
        for (Source source : sources) {
            for (String how : source.ends()) {
                verdict.check(ledger.hasSeen(source.kind(), how), "no " + source.kind() + " ended as: " + how);
            }
        }
    }

    private void drive(Source source, Duration length) {
        Semaphore room = new Semaphore(MAX_IN_FLIGHT);
        long start = System.nanoTime();
        long started = 0;
        for (long elapsed = 0; elapsed < length.toNanos(); elapsed = System.nanoTime() - start) {
            for (; started < elapsed / 1e9 * source.perSecond() && room.tryAcquire(); started++) {
                Ledger.Entry entry = ledger.begin(source.kind());
                source.start().accept((error, how) -> {
                    if (error != null) {
                        verdict.fail(source.kind(), error);
                    }
                    entry.end(how == null ? "failed" : how);
                    room.release();
                });
            }
            LockSupport.parkNanos(5_000_000 + Jobs.roll(10_000_000));
        }
    }

    private Consumer<Callback<String>> body(Callable<String> job) {
        return end -> {
            var _ = submit(job).whenComplete((how, error) -> end.done(error, how));
        };
    }

    /** A future hides a second run of its body, so the body looks for that itself. */
    private CompletableFuture<String> submit(Callable<String> job) {
        AtomicBoolean started = new AtomicBoolean();
        return loop.submit(() -> {
            verdict.check(!started.getAndSet(true), "a body ran twice");
            return job.call();
        });
    }

    /** A body that is not aborted stays on the loop, where the end of the round finds it. */
    private void submitAndCancel(Callback<String> end) {
        CompletableFuture<String> future =
                submit(() -> await(Promise.<String>withResolvers().promise()));
        LockSupport.parkNanos(Jobs.roll(2) * 50_000L);
        verdict.check(future.cancel(true), "a body that waits for ever has ended");
        end.done(null, "cancelled");
    }

    private static void visit(Web web, Callback<String> end) {
        try {
            end.done(null, web.visit());
        } catch (IOException | RuntimeException e) {
            end.done(e, null);
        }
    }
}
