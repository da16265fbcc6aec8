package dev.loomloop.fs.watch;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Async;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.stream.AsyncStream;
import dev.loomloop.api.stream.OverflowPolicy;
import dev.loomloop.api.stream.StreamSink;
import dev.loomloop.fs.FileChange;
import dev.loomloop.fs.job.Job;
import dev.loomloop.fs.job.Lane;
import dev.loomloop.fs.pool.Pool;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** The stream of one watch. Its watcher reports under {@link Hub#LOCK}, and its loop reads. */
public final class Changes {
    /** Past this many unread changes, one OVERFLOW stands for all that follow. */
    private static final int CAPACITY = 16_384;

    private final Path root;
    private final Watcher watcher;
    private final AtomicInteger unread = new AtomicInteger();

    /** Keeps the order of setting the watcher aside and resuming it. */
    private final Lane lane = new Lane();

    /** Owned by the loop. */
    private boolean setAside;

    /** Set before the watcher starts. */
    private @Nullable StreamSink<FileChange> sink;

    /** Whether the newest unread change is the OVERFLOW for the whole watch. */
    private boolean overflowed;

    private Changes(Path root, boolean recursive) {
        this.root = root;
        this.watcher = new Watcher(root, recursive, this);
    }

    /** Gives the stream once the watch is in place. */
    public static Promise<AsyncStream<FileChange>> watch(Path path, boolean recursive, AbortSignal signal) {
        Changes changes = new Changes(requireNonNull(path, "path"), recursive);
        Job<@Nullable Void> start =
                Job.ofVoid("fs.watch", signal, changes.watcher::start).ifUnwanted(_ -> changes.setAside());
        AsyncStream<FileChange> reported =
                AsyncStream.fromListener(CAPACITY + 1, OverflowPolicy.FAIL, sink -> changes.connect(sink, signal));
        AsyncStream<FileChange> stream = AsyncStream.of(reported)
                .flatMap(changes::beforeFirstRead)
                .map(change -> {
                    changes.unread.decrementAndGet();
                    return change;
                })
                .onClose(reported);
        return start.looksAt(path).start().then(_ -> stream).recover(error -> {
            stream.close();
            throw error;
        });
    }

    private void setAside() {
        setAside = true;
        Job.closing(watcher::suspend).in(lane).start();
    }

    private AsyncStream<FileChange> beforeFirstRead(AsyncStream<FileChange> reported) {
        if (setAside) {
            Async.await(Job.ofVoid("fs.watch", Job.NO_SIGNAL, watcher::resume)
                    .in(lane)
                    .start());
        }
        return reported;
    }

    private AutoCloseable connect(StreamSink<FileChange> target, AbortSignal signal) {
        sink = target;
        Registration onAbort = signal.onAbort(reason -> target.fail(new AbortException(reason)));
        Registration onEnd = Engine.current().onEnd(_ -> stop());
        return () -> {
            onAbort.close();
            onEnd.close();
            stop();
        };
    }

    private void stop() {
        Pool.shared().execute(watcher::stop);
    }

    void report(FileChange.Kind kind, Path path) {
        boolean full = unread.get() >= CAPACITY;
        if (!(full && overflowed)) {
            overflowed = full;
            unread.incrementAndGet();
            requireNonNull(sink)
                    .push(full ? new FileChange(FileChange.Kind.OVERFLOW, root) : new FileChange(kind, path));
        }
    }

    void fail(Throwable error) {
        requireNonNull(sink).fail(error);
    }

    void end() {
        requireNonNull(sink).end();
    }
}
