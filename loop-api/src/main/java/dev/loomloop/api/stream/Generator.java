package dev.loomloop.api.stream;

import dev.loomloop.api.AbortException;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Yielder;
import dev.loomloop.api.spi.AsyncBody;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.api.spi.Results;
import org.jspecify.annotations.Nullable;

/**
 * The items that a body emits. Owned by its loop.
 *
 * <p>Unless it may work ahead, an emitter waits twice over: for the reader to take its item, and then for the reader to
 * come back. So what it emitted stays valid while the reader uses it.
 */
final class Generator<T extends @Nullable Object> extends AsyncStream<T> {
    private final Engine engine = Engine.current();
    private final Handler<Yielder<T>> code;
    private final int ahead;

    /** Items emitted ahead. Emitters wait only while it is full. */
    private final ItemQueue<T> unread = new ItemQueue<>();

    private final WaitQueue<T> emitters = new WaitQueue<>("the reader of its generator");

    /** The reader, and whoever closes the stream. */
    private final WaitQueue<T> readers = new WaitQueue<>("a generator");

    /** The emitter whose item the reader has now. */
    private WaitQueue.@Nullable Entry<T> served;

    private @Nullable AsyncBody body;
    private boolean running;

    /** What the body threw, until somebody is told. */
    private @Nullable Throwable failure;

    /** Set on release. */
    private @Nullable AbortException closeReason;

    /** The stream was closed by code that could not wait for the body's end. */
    private boolean unattended;

    Generator(int ahead, Handler<Yielder<T>> code) {
        this.ahead = ahead;
        this.code = code;
    }

    @Override
    protected boolean pull() {
        if (body == null) {
            start();
        }
        dismissServed();
        while (closeReason == null) {
            served = emitters.poll();
            if (served != null) {
                if (ahead == 0) {
                    return item(served.takeItem());
                }
                unread.add(served.takeItem());
                dismissServed();
            }
            if (!unread.isEmpty()) {
                return item(unread.remove());
            }
            if (!running) {
                throwFailure();
                return false;
            }
            readers.add(AsyncBody.current("Reading a stream"), null).await();
        }
        return false;
    }

    private void start() {
        body = engine.newBody(Results.returningNull(() -> code.accept(this::emit)), (error, _) -> onEnd(error));
        running = true;
        try {
            body.start();
        } catch (RuntimeException | Error refusal) {
            running = false;
            throw refusal;
        }
    }

    private void emit(T item) {
        engine.checkCurrent("This generator");
        AsyncBody emitter = AsyncBody.current("emit");
        emitter.checkAbort();
        throwIfClosed();
        if (!running) {
            throw ended();
        }
        readers.dismissAll();
        if (unread.size() < ahead) {
            unread.add(item);
            return;
        }
        WaitQueue.Entry<T> entry = emitters.add(emitter, item);
        try {
            entry.await();
        } catch (AbortException aborted) {
            // An item that was delivered counts as emitted, and the emitter's next wait throws.
            if (!entry.passed || closeReason != null) {
                throw aborted;
            }
        }
        throwIfClosed();
        if (!entry.passed) {
            throw ended();
        }
    }

    private void throwIfClosed() {
        if (closeReason != null) {
            throw new AbortException(closeReason);
        }
    }

    private static IllegalStateException ended() {
        return new IllegalStateException(
                "The generator has ended, so the item was not emitted. Wait for the bodies that emit, with a scope.");
    }

    private void dismissServed() {
        if (served != null) {
            served.grant();
            served = null;
        }
    }

    private void onEnd(@Nullable Throwable error) {
        running = false;
        failure = error;
        emitters.dismissAll();
        readers.dismissAll();
        if (unattended && error != null && !Failures.isPlainAbort(error)) {
            engine.uncaught(error);
        }
    }

    @Override
    protected void release() {
        if (body != null && running) {
            closeReason = new AbortException("The generator's stream was closed");
            body.abort(closeReason);
        }
        unread.clear();
        dismissServed();
        emitters.dismissAll();
        readers.dismissAll();
        AsyncBody closer = AsyncBody.currentOrNull();
        if (closer == null || closer.equals(body)) {
            unattended = true;
        } else {
            while (running) {
                readers.add(closer, null).await();
            }
        }
        if (failure != null && !Failures.isPlainAbort(failure)) {
            throwFailure();
        }
    }

    private void throwFailure() {
        Throwable error = failure;
        failure = null;
        if (error != null) {
            throw Failures.rethrow(error);
        }
    }
}
