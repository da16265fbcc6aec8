package dev.loomloop.core.watchdog;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Registration;
import dev.loomloop.core.log.Log;
import dev.loomloop.core.util.Threads;
import java.time.Duration;
import java.util.Collection;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The one thread that samples all loops. It ends with the last of them, and sleeps for good while they all rest. Safe
 * from any thread.
 */
public final class Watchdog {
    private static final long MIN_PERIOD_NANOS = 1_000_000;
    private static final int SAMPLES_PER_LIMIT = 4;
    private static final Duration EXIT_WAIT = Duration.ofSeconds(1);

    private static final Set<Watch> WATCHES = ConcurrentHashMap.newKeySet();

    /** Written under the class's monitor. A thread that finds another one here ends. */
    private static volatile @Nullable Thread thread;

    /**
     * Set before the watchdog looks at the loops again, and read and cleared by a loop that has stopped resting. A
     * stale true costs one early sample.
     */
    private static volatile boolean dormant;

    /** The shortest limit that the watchdog has taken into account. */
    private static volatile long shortestLimitNanos;

    private Watchdog() {}

    /** Closing the registration stops the watch. */
    public static synchronized Registration watch(Watch watch) {
        WATCHES.add(watch);
        if (thread == null) {
            Thread started = Thread.ofPlatform()
                    .name("loomloop-watchdog")
                    .daemon()
                    .inheritInheritableThreadLocals(false)
                    .unstarted(Watchdog::patrol);
            thread = started;
            started.start();
        } else if (dormant || watch.shortestLimitNanos() < shortestLimitNanos) {
            LockSupport.unpark(thread);
        }
        return () -> unwatch(watch);
    }

    @SuppressWarnings("ReferenceEquality")
    private static void unwatch(Watch watch) {
        Thread retired;
        synchronized (Watchdog.class) {
            if (!WATCHES.remove(watch) || !WATCHES.isEmpty()) {
                return;
            }
            retired = requireNonNull(thread);
            thread = null;
        }
        if (retired != Thread.currentThread()) {
            LockSupport.unpark(retired);
            Threads.join(retired, EXIT_WAIT);
        }
    }

    public static void onLoopAwake() {
        if (dormant) {
            dormant = false;
            LockSupport.unpark(thread);
        }
    }

    static Collection<Watch> watches() {
        return WATCHES;
    }

    @SuppressWarnings("ReferenceEquality")
    private static void patrol() {
        Thread self = Thread.currentThread();
        while (thread == self) {
            sleepOnePeriod();
            if (thread != self) {
                return;
            }
            for (Watch watch : WATCHES) {
                sample(watch);
            }
            if (allRest()) {
                dormant = true;
                // The sampling may have parked, and so have used up the wake-up that was meant to end this thread.
                if (allRest() && thread == self) {
                    LockSupport.park();
                }
            }
        }
    }

    private static void sleepOnePeriod() {
        // Until the new value is known, every new loop wakes this thread.
        shortestLimitNanos = Long.MAX_VALUE;
        long shortest = Watch.DEADLOCK_LOOK_NANOS;
        for (Watch watch : WATCHES) {
            shortest = Math.min(shortest, watch.shortestLimitNanos());
        }
        shortestLimitNanos = shortest;
        Thread.interrupted();
        LockSupport.parkNanos(Math.max(shortest / SAMPLES_PER_LIMIT, MIN_PERIOD_NANOS));
    }

    private static void sample(Watch watch) {
        try {
            watch.sample();
            FlightRecording.listen();
        } catch (OutOfMemoryError error) {
            // There is no room to log it, and this thread must live on.
        } catch (Throwable error) {
            Log.error("The watchdog could not look at a loop", error);
        }
    }

    private static boolean allRest() {
        for (Watch watch : WATCHES) {
            if (!watch.isResting()) {
                return false;
            }
        }
        return true;
    }
}
