package dev.loomloop.stress.soak;

import static dev.loomloop.api.Async.await;

import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.LoopMetrics;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/**
 * A mix of work on one loop, in rounds. After each round all work must have ended exactly once, the loop must be empty,
 * and heap, threads and descriptors must be where they were after the warm-up.
 */
public final class Soak {
    private static final int ROUNDS = 10;
    private static final int WARM_UP_ROUNDS = 2;
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** Time for idle pool threads to end. */
    private static final Duration SETTLING = Duration.ofMillis(1_500);

    /** A slow machine lowers the rate instead of piling up work. */
    private static final int MAX_IN_FLIGHT = 400;

    private final Verdict verdict = Verdict.watchingThisJvm();
    private final Ledger ledger = new Ledger(verdict);
    private final EventLoop loop = EventLoop.start();

    private Soak() {}

    /** The argument is how many seconds to apply load for; ten minutes by default. */
    public static void main(String[] args) throws Exception {
        Duration length = Duration.ofSeconds(args.length == 0 ? 600 : Long.parseLong(args[0]));
        Soak soak = new Soak();
        try {
            soak.run(length);
        } catch (Exception e) {
            soak.verdict.fail("The run", e);
        }
        soak.verdict.exit();
    }

    private void run(Duration length) throws Exception {
        Path folder = Files.createTempDirectory("soak");
        Footprint base = Footprint.measure();
        try (loop;
                Web web = new Web(loop, ledger)) {
            List<Source> sources = sources(new Jobs(folder), web);
            for (int round = 1; round <= ROUNDS && verdict.failures() == 0; round++) {
                apply(sources, length.dividedBy(ROUNDS));
                checkAllEnded();
                Footprint now = Footprint.measure();
                System.out.printf("round %2d: %,11d ended; %s%n", round, ledger.ended(), now);
                if (round <= WARM_UP_ROUNDS) {
                    base = now;
                }
                now.checkFlatSince(base, verdict);
            }
        }
        ledger.tally().forEach((end, count) -> System.out.printf("%,11d  %s%n", count.sum(), end));
        // Fails if a job has left its file behind.
        Files.delete(folder);
    }

    /** Starts one kind of work at a steady rate, from a thread that belongs to no loop. */
    private record Source(String kind, int perSecond, Supplier<CompletableFuture<String>> start) {}

    private List<Source> sources(Jobs jobs, Web web) {
        return List.of(
                new Source("task", 12_000, () -> CompletableFuture.supplyAsync(() -> "ran", loop)),
                new Source("awaits", 1_500, () -> submit(Jobs::awaits)),
                new Source("timeout", 1_500, () -> submit(Jobs::timeout)),
                new Source("abort", 1_000, () -> submit(Jobs::abort)),
                new Source("cancel", 1_000, this::submitAndCancel),
                new Source("file", 300, () -> submit(jobs::fileWork)),
                new Source("worker", 20, () -> submit(Jobs::workerCrash)),
                new Source("client", 100, () -> onNewThread(web::visit)));
    }

    /** A future hides a second run of its body, so the body looks for that itself. */
    private CompletableFuture<String> submit(Callable<String> job) {
        AtomicBoolean started = new AtomicBoolean();
        return loop.submit(() -> {
            verdict.check(!started.getAndSet(true), "a body ran twice");
            return job.call();
        });
    }

    /** A body that is not aborted stays on the loop, where {@link #checkAllEnded} finds it. */
    private CompletableFuture<String> submitAndCancel() {
        CompletableFuture<String> future =
                submit(() -> await(Promise.<String>withResolvers().promise()));
        LockSupport.parkNanos(Jobs.roll(2) * 50_000L);
        return CompletableFuture.completedFuture(future.cancel(true) ? "cancelled" : "ended by itself");
    }

    private static CompletableFuture<String> onNewThread(Callable<String> work) {
        CompletableFuture<String> result = new CompletableFuture<>();
        Thread.startVirtualThread(() -> {
            try {
                result.complete(work.call());
            } catch (Exception e) {
                result.completeExceptionally(e);
            }
        });
        return result;
    }

    private void apply(List<Source> sources, Duration length) throws InterruptedException {
        List<Thread> drivers = sources.stream()
                .map(source -> Thread.ofPlatform().start(() -> drive(source, length)))
                .toList();
        for (Thread driver : drivers) {
            driver.join();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private void drive(Source source, Duration length) {
        Semaphore room = new Semaphore(MAX_IN_FLIGHT);
        long start = System.nanoTime();
        long started = 0;
        for (long elapsed = 0; elapsed < length.toNanos(); elapsed = System.nanoTime() - start) {
            for (; started < elapsed / 1e9 * source.perSecond() && room.tryAcquire(); started++) {
                Ledger.Entry entry = ledger.begin(source.kind());
                source.start().get().whenComplete((how, error) -> {
                    if (error != null) {
                        verdict.fail(source.kind(), error);
                    }
                    entry.end(error == null ? how : "failed");
                    room.release();
                });
            }
            LockSupport.parkNanos(5_000_000 + Jobs.roll(10_000_000));
        }
    }

    private void checkAllEnded() throws Exception {
        ledger.awaitAllEnded(PATIENCE);
        long start = System.nanoTime();
        boolean empty;
        do {
            Thread.sleep(SETTLING);
            LoopMetrics left =
                    CompletableFuture.supplyAsync(loop::metrics, loop).get(PATIENCE.toSeconds(), TimeUnit.SECONDS);
            empty = left.bodies() + left.timers() + left.immediates() + left.operations() == 0
                    && left.keptAliveBy().isEmpty();
        } while (!empty && System.nanoTime() - start < PATIENCE.toNanos());
        verdict.check(empty, "the loop is not empty:\n" + loop.dump());
    }
}
