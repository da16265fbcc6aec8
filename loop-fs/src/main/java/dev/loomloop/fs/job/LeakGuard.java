package dev.loomloop.fs.job;

import dev.loomloop.api.spi.Engine;
import dev.loomloop.fs.ops.OpenFile;
import dev.loomloop.fs.pool.Pool;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Closes a file that its user has not, after the jobs in its lane, with a warning. Safe from any thread. */
final class LeakGuard implements Lane.Member {
    /** So that the descriptor is gone when the loop's close returns, unless a job is stuck on it. */
    private static final long WAIT_MILLIS = 200;

    private final Engine engine;
    private final OpenFile file;
    private final Lane lane;
    private final AtomicBoolean armed = new AtomicBoolean(true);
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable Throwable failure;

    /** Whether the file holds no descriptor and has never been used, so that nobody is to blame. Written by the loop. */
    private volatile boolean setAside;

    LeakGuard(Engine engine, OpenFile file, Lane lane) {
        this.engine = engine;
        this.file = file;
        this.lane = lane;
    }

    void disarm() {
        armed.set(false);
    }

    void noteSetAside() {
        setAside = true;
    }

    void noteUse() {
        if (setAside) {
            setAside = false;
        }
    }

    void noteFailure(Throwable error) {
        failure = error;
    }

    /** For a file that its user was never given. */
    void closeQuietly() {
        if (armed.compareAndSet(true, false)) {
            lane.join(this);
        }
    }

    void closeLeaked(String occasion) {
        if (setAside || !armed.compareAndSet(true, false)) {
            return;
        }
        engine.warn(
                "The file " + file.path() + " was still open when " + occasion
                        + ", and is being closed. Use try-with-resources.",
                failure);
        lane.join(this);
        try {
            closed.await(WAIT_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void takeTurn() {
        Pool.shared().execute(() -> {
            try {
                file.close();
            } catch (RuntimeException error) {
                engine.warn("Could not close " + file.path(), error);
            } finally {
                lane.leave(this);
                closed.countDown();
            }
        });
    }
}
