package dev.loomloop.core.timer;

import dev.loomloop.api.Registration;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** Time that is moved by hand. Safe from any thread. */
public final class VirtualTime implements LoopClock {
    private final List<Runnable> listeners = new CopyOnWriteArrayList<>();

    /** Written under this object's monitor. Not in nanoseconds, which a single long timer would overflow. */
    private volatile Duration elapsed = Duration.ZERO;

    public Duration elapsed() {
        return elapsed;
    }

    public void advance(Duration duration) {
        synchronized (this) {
            elapsed = elapsed.plus(duration);
        }
        listeners.forEach(Runnable::run);
    }

    /** Does nothing if that time has passed. */
    public void advanceTo(Duration target) {
        synchronized (this) {
            if (target.compareTo(elapsed) > 0) {
                elapsed = target;
            }
        }
        listeners.forEach(Runnable::run);
    }

    /** Calls the listener whenever time has moved, on the thread that moved it. */
    public Registration onAdvance(Runnable listener) {
        listeners.add(listener);
        return () -> listeners.remove(listener);
    }

    /** Wraps round as {@code System.nanoTime} may, so differences stay right. */
    @Override
    @SuppressWarnings("JavaDurationGetSecondsGetNano")
    public long nanoTime() {
        Duration now = elapsed;
        return now.getSeconds() * 1_000_000_000L + now.getNano();
    }

    @Override
    public long micros() {
        return TimeUnit.MICROSECONDS.convert(elapsed);
    }

    @Override
    public long ceilMillis() {
        return elapsed.plusNanos(999_999).toMillis();
    }
}
