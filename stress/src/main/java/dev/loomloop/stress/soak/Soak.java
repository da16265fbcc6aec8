package dev.loomloop.stress.soak;

import dev.loomloop.core.EventLoop;
import dev.loomloop.core.LoopMetrics;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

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
            Load load = new Load(loop, ledger, verdict, new Jobs(folder), web);
            for (int round = 1; round <= ROUNDS && verdict.failures() == 0; round++) {
                load.apply(length.dividedBy(ROUNDS));
                checkAllEnded();
                Footprint now = Footprint.measure();
                System.out.printf("round %2d: %,11d ended; %s%n", round, ledger.ended(), now);
                if (round <= WARM_UP_ROUNDS) {
                    base = now;
                }
                now.checkFlatSince(base, verdict);
            }
            if (verdict.failures() == 0) {
                load.checkEachEndWasSeen();
            }
        }
        ledger.tally().forEach((end, count) -> System.out.printf("%,11d  %s%n", count.sum(), end));
        // Fails if a job has left its file behind.
        Files.delete(folder);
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
