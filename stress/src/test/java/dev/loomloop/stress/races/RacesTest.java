package dev.loomloop.stress.races;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.platform.commons.support.ReflectionSupport;
import org.openjdk.jcstress.annotations.Outcome;

/** Runs each race for a moment, with seeded offsets between its two threads. README.md lists its properties. */
class RacesTest {
    private static final String ONLY = System.getProperty("race", "");
    private static final long NANOS_PER_RACE = TimeUnit.MILLISECONDS.toNanos(Long.getLong("race.millis", 500));
    private static final int MIN_ROUNDS = 20;
    private static final int MAX_OFFSET_BITS = 17;

    static List<Class<?>> races() {
        return ReflectionSupport.findAllClassesInPackage(
                Race.class.getPackageName(),
                type -> type.isAnnotationPresent(Outcome.class),
                name -> ONLY.isEmpty() || name.endsWith("." + ONLY));
    }

    @ParameterizedTest
    @MethodSource("races")
    void hasOnlyAllowedOutcomes(Class<? extends Race> type) throws Exception {
        String allowed = String.join("|", type.getAnnotation(Outcome.class).id());
        var random = new Random(Arena.SEED);
        long start = System.nanoTime();
        try (var rival = Executors.newSingleThreadExecutor()) {
            for (int round = 0; round < MIN_ROUNDS || System.nanoTime() - start < NANOS_PER_RACE; round++) {
                Race race = type.getConstructor().newInstance();
                long offsetNanos = random.nextLong(1L << random.nextInt(MAX_OFFSET_BITS));
                long lead = random.nextBoolean() ? offsetNanos : -offsetNanos;
                var arrivals = new AtomicInteger();

                Future<?> second = rival.submit(() -> runTogether(arrivals, lead, race::second));
                runTogether(arrivals, -lead, race::first);
                second.get();

                String outcome = race.outcome();
                assertThat(outcome)
                        .withFailMessage(
                                "%s, round %d of seed %d: %s", type.getSimpleName(), round, Arena.SEED, outcome)
                        .matches(allowed);
            }
        }
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private static void runTogether(AtomicInteger arrivals, long delayNanos, Runnable actor) {
        arrivals.incrementAndGet();
        for (int spins = 0; arrivals.get() < 2; spins++) {
            if (spins > 100_000) {
                Thread.yield();
            }
        }
        Arena.spin(delayNanos);
        actor.run();
    }
}
