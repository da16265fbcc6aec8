package dev.loomloop.core.engine;

import dev.loomloop.api.Action;
import dev.loomloop.api.ErrorHandler;
import dev.loomloop.core.inspect.TraceLog;
import dev.loomloop.core.timer.LoopClock;
import dev.loomloop.core.timer.RealTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What a builder collects. A loop gets a copy, which nobody changes. */
public final class Settings implements Cloneable {
    public @Nullable String name;
    public LoopClock clock = new RealTime();
    public @Nullable ErrorHandler onUncaughtException;
    public @Nullable ErrorHandler onUnhandledRejection;
    public @Nullable ErrorHandler onRejectionHandled;
    public List<Action> beforeExitHooks = new ArrayList<>();
    public List<Action> exitHooks = new ArrayList<>();
    public long graceNanos = TimeUnit.SECONDS.toNanos(5);
    public int offloadLimit = 1024;

    /** A waiting body and its future take some 250 bytes, so a flood is refused before it has filled the heap. */
    public int queueLimit = Math.clamp(Runtime.getRuntime().maxMemory() / 512, 1, 1 << 24);

    public int waitingBodyWarning = 100_000;
    public boolean mdcInCallbacks;
    public boolean dedicatedThread;
    public boolean daemon;
    public @Nullable Duration watchdogLimit;
    public boolean timing;
    public boolean asyncStackTraces;
    public @Nullable TraceLog trace;
    public @Nullable Long completionSeed;
    public boolean stepped;

    /** Zero in Node's model. */
    public double framesPerSecond;

    boolean isBrowser() {
        return framesPerSecond > 0;
    }

    /** Holding the loop is what a dedicated thread is for, so by default that is not reported. */
    long watchdogLimitNanos() {
        if (watchdogLimit != null) {
            return TimeUnit.NANOSECONDS.convert(watchdogLimit);
        }
        return dedicatedThread ? Long.MAX_VALUE : TimeUnit.SECONDS.toNanos(1);
    }

    public Settings copy() {
        try {
            Settings copy = (Settings) clone();
            copy.beforeExitHooks = List.copyOf(beforeExitHooks);
            copy.exitHooks = List.copyOf(exitHooks);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
