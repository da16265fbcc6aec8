package dev.loomloop.workers;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Action;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.ErrorHandler;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Registration;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Request;
import dev.loomloop.workers.port.Listeners;
import dev.loomloop.workers.port.Receiver;
import dev.loomloop.workers.thread.WorkerThread;
import dev.loomloop.workers.thread.WorkerThread.Ending;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** A worker's life as its parent hears of it. Owned by the parent's loop, except for the two {@code post} methods. */
final class WorkerEvents {
    private final Engine parent;
    private final WorkerThread thread;
    private final Receiver messages;
    private final Request request;
    private final Deferred<Integer> exited = Promise.withResolvers();
    private final Listeners<@Nullable Void> online;
    private final Listeners<Throwable> errors;
    private final Listeners<Integer> exits;

    /** The worker's failure, until somebody takes it to report: the parent, or else whoever finds that it has ended. */
    private final AtomicReference<@Nullable Throwable> unreported = new AtomicReference<>();

    private @Nullable Registration closingListener;
    private @Nullable Registration endListener;
    private @Nullable Deferred<Integer> terminated;
    private @Nullable Integer exitCode;

    /** Set before the failure is looked at, and read after it is stored. */
    private volatile boolean parentEnded;

    WorkerEvents(Engine parent, WorkerThread thread, Receiver messages) {
        this.parent = parent;
        this.thread = thread;
        this.messages = messages;
        request = parent.request("Worker");
        online = new Listeners<>(parent);
        errors = new Listeners<>(parent);
        exits = new Listeners<>(parent);
    }

    void terminateWithParent() {
        closingListener = parent.closing().onAbort(_ -> thread.terminate(1));
        endListener = parent.onEnd(_ -> {
            parentEnded = true;
            thread.terminate(1);
            logUnreported();
        });
    }

    Request request() {
        return request;
    }

    Registration onOnline(Action listener) {
        checkOwner();
        return online.add(listener);
    }

    Registration onError(ErrorHandler listener) {
        checkOwner();
        requireNonNull(listener, "listener");
        return errors.add(error -> {
            try {
                listener.accept(error);
            } catch (Throwable thrown) {
                // A listener that fails must not hide the error that it was given.
                throw Failures.rethrow(error.equals(thrown.getCause()) ? thrown : Failures.combine(thrown, error));
            }
        });
    }

    Registration onExit(Handler<? super Integer> listener) {
        checkOwner();
        Registration registration = exits.add(listener);
        Integer code = exitCode;
        if (code != null) {
            parent.microtask(() -> exits.emitOnce(code));
        }
        return registration;
    }

    Promise<Integer> exited() {
        checkOwner();
        return exited.promise();
    }

    Promise<Integer> terminate() {
        checkOwner();
        if (terminated == null) {
            terminated = exitCode == null ? Promise.withResolvers() : exited;
            request.ref();
            thread.terminate(1);
        }
        return terminated.promise();
    }

    void postOnline() {
        parent.post(() -> online.emitOnce(null));
    }

    void postEnd(Ending ending) {
        unreported.set(ending.error());
        if (!parent.post(() -> messages.whenCaughtUp(() -> end(ending))) || parentEnded) {
            logUnreported();
        }
    }

    private void end(Ending ending) {
        request.cancel();
        requireNonNull(closingListener).close();
        requireNonNull(endListener).close();
        Throwable error = unreported.getAndSet(null);
        if (error != null) {
            report(error, ending.stuck());
        }
        exitCode = ending.code();
        exits.emitOnce(ending.code());
        exited.resolve(ending.code());
        if (terminated != null) {
            terminated.resolve(ending.code());
        }
    }

    private void report(Throwable error, boolean stuck) {
        if (stuck && terminated != null) {
            terminated.reject(error);
        } else if (stuck) {
            parent.warn(thread.name() + " ignored its termination, and is still running", error);
        } else if (!errors.isEmpty()) {
            errors.emitOnce(error);
        } else {
            parent.uncaught(error);
        }
    }

    private void logUnreported() {
        Throwable error = unreported.getAndSet(null);
        if (error != null) {
            parent.warn(thread.name() + " failed, and its parent has ended", error);
        }
    }

    private void checkOwner() {
        parent.checkCurrent("This worker");
    }
}
