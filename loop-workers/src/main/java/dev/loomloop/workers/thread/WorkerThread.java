package dev.loomloop.workers.thread;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Action;
import dev.loomloop.api.Phase;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.EventLoop;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A loop on a thread of its own that can be terminated: the core of a worker, alone or in a pool. Safe from any thread. */
@SuppressWarnings("ReferenceEquality")
public final class WorkerThread {
    /**
     * How a worker ended.
     *
     * @param error its failure, if it had one besides being terminated
     * @param stuck whether it ignored termination and is still running, which the error then shows
     */
    public record Ending(int code, @Nullable Throwable error, boolean stuck) {}

    /** With the loop's own second of margin, it is well within the 5 seconds for which a closing parent waits. */
    public static final Duration DEFAULT_GRACE = Duration.ofSeconds(2);

    private static final AtomicInteger IDS = new AtomicInteger();
    private static final Map<Engine, WorkerThread> RUNNING = new ConcurrentHashMap<>();

    private final int id = IDS.incrementAndGet();
    private final String name;
    private final @Nullable Object data;
    private final AbortController termination = new AbortController();

    /** Set once, before anything is done to stop the worker. */
    private final AtomicReference<@Nullable Integer> terminationCode = new AtomicReference<>();

    // Written under the monitor, so main either is interrupted or finds the reason at its first checkpoint.
    private @Nullable Thread mainThread;
    private volatile @Nullable AbortException reason;

    /** Written before its thread looks at the reason, and read after that is set. */
    private volatile @Nullable Thread parkedThread;

    private volatile Duration grace = DEFAULT_GRACE;
    private volatile @Nullable EventLoop loop;
    private volatile int exitCode;
    private volatile boolean exited;
    private volatile boolean reported;

    /** @param name null for one made from the id */
    public WorkerThread(@Nullable String name, @Nullable Object data) {
        this.name = name != null ? name : "worker-".concat(Integer.toString(id));
        this.data = data;
    }

    /** The worker whose loop runs the caller, or null. */
    public static @Nullable WorkerThread current() {
        Engine engine = Engine.currentOrNull();
        return engine == null ? null : RUNNING.get(engine);
    }

    public static Duration notNegative(Duration value, String setting) {
        if (requireNonNull(value, setting).isNegative()) {
            throw new IllegalArgumentException("The " + setting + " must not be negative: " + value);
        }
        return value;
    }

    /** Starts it. Its main must begin with a {@link #checkpoint}. The listener is called once, on another thread. */
    public void start(Duration grace, Action main, Consumer<Ending> onEnd) {
        this.grace = grace;
        EventLoop.Launched<@Nullable Void> launched = EventLoop.builder()
                .name("loomloop-".concat(name))
                .dedicatedThread(true)
                .daemon(true)
                .closeGrace(grace)
                .onExit(this::onExit)
                .<@Nullable Void>launch(() -> {
                    run(main);
                    return null;
                });
        loop = launched.loop();
        Thread starter = Thread.currentThread();
        var _ = launched.result().whenComplete((_, error) -> {
            Runnable report = () -> onEnd.accept(ending(error));
            if (Thread.currentThread() == starter) {
                // It has ended already, and the starter may hold a lock or be halfway through its bookkeeping.
                spawn("-report", report);
            } else {
                report.run();
            }
        });
    }

    private void run(Action main) throws Exception {
        Engine engine = Engine.current();
        loop = (EventLoop) engine.loop();
        RUNNING.put(engine, this);
        synchronized (this) {
            mainThread = Thread.currentThread();
        }

        engine.closing().onAbort(_ -> {
            // It has failed, and clean-up that hangs must not keep that from the parent.
            if (engine.phase() != Phase.EXIT && terminationCode.get() == null) {
                // Only a blocking close gives up a loop that is stuck, and reports where.
                spawn("-reaper", loop()::close);
            }
        });
        main.run();
    }

    private void onExit() {
        exited = true;
        if (reported) {
            RUNNING.remove(engine());
        }
    }

    private Ending ending(@Nullable Throwable error) {
        reported = true;
        boolean ended = exited;
        if (ended) {
            RUNNING.remove(engine());
        }
        Integer terminated = terminationCode.get();
        Throwable failure = error != null && terminated != null ? Interruptions.besides(error) : error;
        int code = failure != null ? 1 : terminated != null ? terminated : exitCode;
        return new Ending(code, failure, !ended && terminated != null);
    }

    /** Stops it with the given exit code, unless it is stopping or has ended. Call it only after {@link #start}. */
    public void terminate(int code) {
        if (reported || !terminationCode.compareAndSet(null, code)) {
            return;
        }
        EventLoop running = loop();
        AbortException why = new AbortException(name.concat(" was terminated"));
        // The interrupts come first, so that none lands in the clean-up which a checkpoint or the close starts.
        synchronized (this) {
            if (!running.engine().isCurrent()) {
                interrupt(mainThread);
                interruptUnlessMain();
            }
            reason = why;
        }
        LockSupport.unpark(parkedThread);
        termination.abort(why);
        CompletableFuture<?> ended = running.closeAsync();
        spawn("-reaper", () -> {
            interruptLateCode(ended);
            running.close();
        });
    }

    /** A callback or body that was queued, and began after the first interrupt, has not seen it. */
    private void interruptLateCode(CompletableFuture<?> ended) {
        try {
            ended.get(NANOSECONDS.convert(grace.dividedBy(4)), NANOSECONDS);
        } catch (TimeoutException | ExecutionException | InterruptedException notEnded) {
            interruptUnlessMain();
        }
    }

    /** Interrupts the callback or body that has the loop. Main is interrupted only once, to spare its clean-up. */
    private synchronized void interruptUnlessMain() {
        Thread running = engine().runningThread();
        if (mainThread != null && running != mainThread) {
            running.interrupt();
        }
    }

    private void spawn(String role, Runnable work) {
        Thread.ofPlatform()
                .name("loomloop-".concat(name).concat(role))
                .daemon()
                .inheritInheritableThreadLocals(false)
                .start(work);
    }

    private static void interrupt(@Nullable Thread thread) {
        if (thread != null) {
            thread.interrupt();
        }
    }

    /** Throws an {@link AbortException} if it is being terminated. */
    public void checkpoint() {
        AbortException why = reason;
        if (why != null) {
            // The exception now carries the news, and the flag would only disturb the clean-up.
            Thread.interrupted();
            throw new AbortException(why);
        }
    }

    public boolean isTerminating() {
        return reason != null;
    }

    /** Names the worker's thread that is about to park, which termination must wake; null afterwards. */
    public void setParked(@Nullable Thread thread) {
        parkedThread = thread;
    }

    /** Aborts the moment that termination is asked for, on the asking thread. */
    public AbortSignal signal() {
        return termination.signal();
    }

    public EventLoop loop() {
        return requireNonNull(loop);
    }

    public Engine engine() {
        return loop().engine();
    }

    public void setExitCode(int code) {
        exitCode = code;
    }

    public int id() {
        return id;
    }

    public String name() {
        return name;
    }

    public @Nullable Object data() {
        return data;
    }
}
