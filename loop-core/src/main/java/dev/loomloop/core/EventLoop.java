package dev.loomloop.core;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.Block;
import dev.loomloop.api.Body;
import dev.loomloop.api.ErrorHandler;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Phases;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.LoopFuture;
import dev.loomloop.core.engine.LoopEngine;
import dev.loomloop.core.engine.Settings;
import dev.loomloop.core.fiber.Mode;
import dev.loomloop.core.fiber.StaticInitialisers;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Node's event loop. {@link #run} runs a program to its end, and {@link #start} gives a loop that lives until closed.
 * Every method is safe from any thread.
 */
public final class EventLoop implements Loop, AutoCloseable {
    /**
     * A program that is running in the background.
     *
     * @param loop its loop
     * @param result what {@link EventLoop#run} would return or throw, once the loop has ended
     */
    public record Launched<T extends @Nullable Object>(EventLoop loop, CompletableFuture<T> result) {}

    private final LoopEngine engine;

    private EventLoop(Settings settings) {
        engine = new LoopEngine(this, settings);
    }

    /**
     * Runs {@code main} as an async body on a new loop, and blocks until nothing is left to do. Its ticks precede its
     * microtasks, as in a CommonJS script. Interrupting the caller closes the loop.
     *
     * <p>A failure of {@code main}, an uncaught error or an unhandled rejection ends the loop, and is thrown as it is.
     *
     * @throws StalledLoopException if nothing is left that could let {@code main} finish
     * @throws IllegalStateException if the caller is on a loop
     */
    public static <T extends @Nullable Object, X extends Exception> T run(Body<T, X> main) throws X {
        return builder().run(main);
    }

    /** {@link #run(Body)} for a main with no result. */
    public static <X extends Exception> void run(Block<X> main) throws X {
        builder().run(main);
    }

    /** Starts a loop that lives until closed. It logs uncaught errors and unhandled rejections, and goes on. */
    public static EventLoop start() {
        return builder().start();
    }

    /**
     * The loop that runs the calling callback or body.
     *
     * @throws IllegalStateException on any other thread
     */
    public static EventLoop current() {
        return (EventLoop) Loop.current();
    }

    /** A builder with the default settings. */
    public static Builder builder() {
        return new Builder();
    }

    /** Whether this JVM's loops carry their bodies on a thread of their own, which is the faster of the two modes. */
    public static boolean isCarried() {
        return Mode.isCarried();
    }

    @Override
    public void execute(Runnable task) {
        engine.execute(requireNonNull(task, "task"));
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> submit(Callable<T> body) {
        return engine.submit(requireNonNull(body, "body"));
    }

    @Override
    public Engine engine() {
        return engine;
    }

    /** Whether it has stopped taking outside work. */
    public boolean isClosed() {
        return engine.lifecycle().refusesWork();
    }

    /**
     * Refuses outside work, runs what was accepted, aborts the bodies, and keeps turning until they and the operations
     * in flight have ended, or the grace period has. What is left is logged, and futures still pending fail.
     *
     * <p>It waits for all that, even if interrupted, except on the loop itself or in work that it has offloaded. Calling it again is harmless.
     */
    @Override
    public void close() {
        engine.lifecycle().requestClose();
        if (!engine.waitsForCaller()) {
            engine.lifecycle().awaitEnd();
        }
    }

    /** {@link #close} without blocking. The future completes when the loop has ended. */
    public CompletableFuture<@Nullable Void> closeAsync() {
        engine.lifecycle().requestClose();
        LoopFuture<@Nullable Void> ended = new LoopFuture<>(engine);
        engine.onEnd(_ -> ended.complete(null));
        return ended;
    }

    /**
     * Describes what keeps the loop alive, what it is running, and where each body waits and for what. It needs no help
     * from the loop, so it works while that is stuck. The text is for people, and may change.
     */
    public String dump() {
        return engine.snapshots().dump();
    }

    /** A snapshot of its utilization, queues, handles and delay. */
    public LoopMetrics metrics() {
        return engine.snapshots().metrics(LoopDelay::new);
    }

    @Override
    public String toString() {
        return engine.name();
    }

    /** The settings of a loop. One builder can make many loops; use it from one thread at a time. */
    public static final class Builder {
        private final Settings settings = new Settings();

        private Builder() {}

        /** Names the loop's threads and log lines. The default is {@code loomloop-N}. */
        public Builder name(String name) {
            settings.name = requireNonNull(name, "name");
            return this;
        }

        /** Uses virtual time for the timers. */
        public Builder clock(VirtualClock clock) {
            settings.clock = requireNonNull(clock, "clock").time;
            return this;
        }

        /** Gets what callbacks throw, on the loop, which then goes on. If it throws, the default applies to that. */
        public Builder onUncaughtException(ErrorHandler hook) {
            settings.onUncaughtException = requireNonNull(hook, "hook");
            return this;
        }

        /** Gets rejections that nobody has handled by the end of their drain. Without it they are uncaught errors. */
        public Builder onUnhandledRejection(ErrorHandler hook) {
            settings.onUnhandledRejection = requireNonNull(hook, "hook");
            return this;
        }

        /** Gets rejections that were reported as unhandled, and have been handled since. */
        public Builder onRejectionHandled(ErrorHandler hook) {
            settings.onRejectionHandled = requireNonNull(hook, "hook");
            return this;
        }

        /** Adds a {@link Phases#beforeExit} hook. */
        public Builder onBeforeExit(Action hook) {
            settings.beforeExitHooks.add(requireNonNull(hook, "hook"));
            return this;
        }

        /** Adds a {@link Phases#exit} hook. */
        public Builder onExit(Action hook) {
            settings.exitHooks.add(requireNonNull(hook, "hook"));
            return this;
        }

        /** How long, in real time, an ending loop waits for its bodies and operations. The default is 5 seconds. */
        public Builder closeGrace(Duration grace) {
            if (requireNonNull(grace, "grace").isNegative()) {
                throw new IllegalArgumentException("The grace period must not be negative: " + grace);
            }
            settings.graceNanos = Math.min(TimeUnit.NANOSECONDS.convert(grace), Long.MAX_VALUE / 2);
            return this;
        }

        /** How many offloaded tasks run at once. The default is 1,024. */
        public Builder offloadLimit(int limit) {
            settings.offloadLimit = positive(limit);
            return this;
        }

        /**
         * How many tasks may be waiting before {@code execute} and {@code submit} refuse. The default is one for each 512 bytes
         * of the maximum heap, up to 16,777,216.
         */
        public Builder queueLimit(int limit) {
            settings.queueLimit = positive(limit);
            return this;
        }

        /** How many waiting bodies make a started loop log where they wait. The default is 100,000. */
        public Builder waitingBodyWarning(int threshold) {
            settings.waitingBodyWarning = positive(threshold);
            return this;
        }

        /** Gives plain callbacks and promise callbacks the MDC of the code that registered them. Bodies always have it. */
        public Builder mdcInCallbacks(boolean enabled) {
            settings.mdcInCallbacks = enabled;
            return this;
        }

        /**
         * Keeps the loop off the JDK's shared carriers, for CPU-bound work. A carried loop always is. A portable one then
         * runs each body on a platform thread, which is slow to start, and allows 2,000 at once.
         */
        public Builder dedicatedThread(boolean dedicated) {
            settings.dedicatedThread = dedicated;
            return this;
        }

        /** Lets the JVM exit while a started or launched loop is still open. By default the loop keeps it running. */
        public Builder daemon(boolean daemon) {
            settings.daemon = daemon;
            return this;
        }

        /**
         * How long a callback or body may hold the loop before that is logged with its live stack. The default is one
         * second, and no limit on a {@linkplain #dedicatedThread dedicated thread}. Deadlocks are found whatever the limit.
         */
        public Builder watchdog(Duration limit) {
            if (!requireNonNull(limit, "limit").isPositive()) {
                throw new IllegalArgumentException("The limit must be positive: " + limit);
            }
            settings.watchdogLimit = limit;
            return this;
        }

        /** Adds the loop's delay and the time per phase to its {@link LoopMetrics}, for a clock reading per phase. */
        public Builder timing(boolean enabled) {
            settings.timing = enabled;
            return this;
        }

        /**
         * For debugging: adds to each failure's stack trace the chain of bodies, timers and promise callbacks that led to
         * it. It reads the stack at each scheduling, which is slow.
         */
        public Builder asyncStackTraces(boolean enabled) {
            settings.asyncStackTraces = enabled;
            return this;
        }

        /** Records what the loop does. */
        public Builder trace(TraceRecorder recorder) {
            settings.trace = requireNonNull(recorder, "recorder").log;
            return this;
        }

        /**
         * For tests: each poll waits for all file operations and offloaded work in flight, and then delivers some of them
         * in an order that depends only on the seed. With a {@link VirtualClock}, a seed replays exactly.
         */
        public Builder shuffleCompletions(long seed) {
            settings.completionSeed = seed;
            return this;
        }

        /**
         * Uses the browser's model instead of Node's: one task, a microtask checkpoint, then perhaps a frame for
         * {@link Browser#requestAnimationFrame}. A zero delay stays zero, until timers nest more than five deep and wait
         * 4 ms. There is no nextTick or setImmediate. Uncaught errors and unhandled rejections are logged, never fatal.
         *
         * @throws IllegalArgumentException unless the rate is above 0 and at most 1,000
         */
        public Builder browserModel(double framesPerSecond) {
            if (!(framesPerSecond > 0 && framesPerSecond <= 1_000)) {
                throw new IllegalArgumentException(
                        "The frame rate must be above 0 and at most 1000: " + framesPerSecond);
            }
            settings.framesPerSecond = framesPerSecond;
            return this;
        }

        /** Starts a loop on the given clock that turns only when told to. It does not keep the JVM running. */
        public Stepper startStepped(VirtualClock clock) {
            Settings stepped = settings.copy();
            stepped.clock = requireNonNull(clock, "clock").time;
            stepped.stepped = true;
            stepped.daemon = true;
            EventLoop loop = new EventLoop(stepped);
            loop.engine.lifecycle().start();
            return new Stepper(loop, loop.engine.steps());
        }

        /** {@link EventLoop#run(Body)} with these settings. */
        public <T extends @Nullable Object, X extends Exception> T run(Body<T, X> main) throws X {
            return runMain(requireNonNull(main, "main"), main);
        }

        /** {@link EventLoop#run(Block)} with these settings. */
        public <X extends Exception> void run(Block<X> main) throws X {
            runMain(requireNonNull(main, "main").asBody(), main);
        }

        /** {@link #run(Body)} without blocking. */
        public <T extends @Nullable Object> Launched<T> launch(Callable<T> main) {
            requireNonNull(main, "main");
            EventLoop loop = new EventLoop(settings.copy());
            LoopFuture<T> result = new LoopFuture<>(loop.engine);
            loop.engine.lifecycle().launch(main, result);
            return new Launched<>(loop, result);
        }

        /** {@link EventLoop#start()} with these settings. */
        public EventLoop start() {
            EventLoop loop = new EventLoop(settings.copy());
            loop.engine.lifecycle().start();
            return loop;
        }

        private <T extends @Nullable Object, X extends Exception> T runMain(Body<T, X> main, Object usersCode) {
            if (Engine.currentOrNull() != null) {
                throw new IllegalStateException("EventLoop.run would block the loop that calls it. Call the code"
                        + " directly, start it with async(() -> ...), or use a Worker.");
            }
            StaticInitialisers.checkCanRun(usersCode);
            return new EventLoop(settings.copy()).engine.lifecycle().run(main::call);
        }

        private static int positive(int value) {
            if (value < 1) {
                throw new IllegalArgumentException("The value must be at least 1: " + value);
            }
            return value;
        }
    }
}
