package dev.loomloop.workers;

import dev.loomloop.api.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.function.IntConsumer;

/** Runs actions against each other, round after round, each after a seeded few spins so that the timing varies. */
public final class Race {
    /** Makes one round's actors, and returns the check of its outcome. */
    public interface Round {
        Action prepare(List<Action> actors) throws Exception;
    }

    private Race() {}

    /** The first actor runs on the calling thread, and the second on another. -Dloomloop.races=N multiplies the rounds. */
    public static void repeat(int rounds, Round round) throws Exception {
        SplittableRandom random = new SplittableRandom(rounds);
        try (var other =
                Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().factory())) {
            for (int i = 0; i < rounds * Integer.getInteger("loomloop.races", 1); i++) {
                List<Action> actors = new ArrayList<>();
                Action check = round.prepare(actors);
                AtomicInteger arrived = new AtomicInteger();
                int scale = 1 << random.nextInt(10);
                int firstSpins = random.nextInt(scale);
                int secondSpins = random.nextInt(scale);
                var second = other.submit(() -> {
                    meet(arrived, secondSpins);
                    actors.get(1).run();
                    return null;
                });
                meet(arrived, firstSpins);
                actors.get(0).run();
                second.get();
                check.run();
            }
        }
    }

    /**
     * For a window of a few instructions: two threads take the same steps, each a few spins apart. After half a second,
     * as on a busy machine, they stop waiting for each other.
     */
    public static void inStep(int steps, IntConsumer first, IntConsumer second) throws Exception {
        AtomicIntegerArray reached = new AtomicIntegerArray(2);
        long end = System.nanoTime() + 500_000_000;
        var other = CompletableFuture.runAsync(
                () -> takeSteps(steps, second, reached, 1, end),
                task -> Thread.ofPlatform().daemon().start(task));
        takeSteps(steps, first, reached, 0, end);
        other.get();
    }

    private static void takeSteps(int steps, IntConsumer action, AtomicIntegerArray reached, int own, long end) {
        SplittableRandom random = new SplittableRandom(own);

        for (int step = 1; step <= steps; step++) {
            reached.set(own, step);
            while (reached.get(1 - own) < step && System.nanoTime() - end < 0) {
                Thread.onSpinWait();
            }
            for (int i = random.nextInt(1 << random.nextInt(7)); i > 0; i--) {
                Thread.onSpinWait();
            }
            action.accept(step - 1);
        }
    }

    /** On a busy machine the other may be long in coming, and the round then goes on without it. */
    private static void meet(AtomicInteger arrived, int spins) {
        arrived.incrementAndGet();
        for (long start = System.nanoTime(); arrived.get() < 2 && System.nanoTime() - start < 200_000; ) {
            Thread.onSpinWait();
        }
        for (int i = 0; i < spins; i++) {
            Thread.onSpinWait();
        }
    }
}
