package dev.loomloop.workers;

import dev.loomloop.api.Action;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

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
