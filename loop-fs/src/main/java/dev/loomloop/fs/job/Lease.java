package dev.loomloop.fs.job;

import dev.loomloop.api.AbortSignal;
import dev.loomloop.api.Async;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.fs.ops.OpenFile;
import dev.loomloop.fs.ops.OpenFlags;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A loop's hold on an open file: its jobs run in call order, and it is closed even if its user forgets. Made on the
 * pool, and then owned by the loop.
 */
public final class Lease {
    private static final Cleaner CLEANER = Cleaner.create();

    private final Engine engine;
    private final OpenFile file;
    private final Lane lane = new Lane();
    private final LeakGuard guard;
    private final Cleaner.Cleanable cleanable;
    private @Nullable Promise<@Nullable Void> closing;

    private Lease(Engine engine, OpenFile file) {
        this.engine = engine;
        this.file = file;
        LeakGuard guard = new LeakGuard(engine, file, lane);
        Registration atLoopEnd = engine.onEnd(_ -> guard.closeLeaked("its loop ended"));
        this.guard = guard;
        this.cleanable = CLEANER.register(this, () -> {
            atLoopEnd.close();
            guard.closeLeaked("it became unreachable");
        });
    }

    /** Opens the file for the current loop, and gives the lease to what will be its public face. */
    public static <T> Promise<T> open(
            Path path, OpenFlags flags, int mode, AbortSignal signal, Function<Lease, T> face) {
        Engine engine = Engine.current();
        Job<Lease> job = Job.of("fs.open", signal, () -> new Lease(engine, new OpenFile(path, flags, mode)))
                .onDiscard(lease -> lease.guard.closeQuietly())
                .ifUnwanted(Lease::setAside);
        return (flags.writes() ? job.changes(path) : job.looksAt(path)).start().then(face::apply);
    }

    /** Frees the descriptor. The first use opens the file again. */
    private void setAside() {
        if (file.canReopen()) {
            start(Job.closing(file::setAside));
            guard.noteSetAside();
        }
    }

    public OpenFile file() {
        return file;
    }

    public void checkOwner() {
        engine.checkCurrent("This open file");
    }

    public <T extends @Nullable Object> Promise<T> start(Job<T> job) {
        checkOwner();
        guard.noteUse();
        try {
            return job.in(lane).seenThrough().start();
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /** A failure that the user has yet to be told of, for the warning if they never close the file. */
    public void noteFailure(Throwable error) {
        guard.noteFailure(error);
    }

    public boolean isClosing() {
        return closing != null;
    }

    /** Closes the file after the jobs issued so far. Every call gives the same promise. */
    public Promise<@Nullable Void> close() {
        checkOwner();
        if (closing == null) {
            closing = start(Job.closing(file::close).changing());
            guard.disarm();
            cleanable.clean();
        }
        return closing;
    }

    /** In a body, waits for the promise out of reach of aborts. A plain callback cannot wait. */
    public static void awaitIfInBody(Promise<?> promise) {
        AsyncBody body = AsyncBody.currentOrNull();
        if (body != null) {
            try (var _ = body.enter(true)) {
                Async.await(promise);
            }
        }
    }
}
