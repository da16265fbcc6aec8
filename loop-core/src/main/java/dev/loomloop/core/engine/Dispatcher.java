package dev.loomloop.core.engine;

import dev.loomloop.api.Action;
import dev.loomloop.core.fiber.BodyFiber;
import dev.loomloop.core.fiber.Fibers;
import dev.loomloop.core.fiber.Pulse;
import dev.loomloop.core.handle.CallbackRunner;
import dev.loomloop.core.log.Mdc;
import dev.loomloop.core.util.ChunkQueue;

/** Runs callbacks, and after each its ticks, microtasks and rejection reports. Owned by the loop. */
final class Dispatcher implements CallbackRunner {
    private final LoopEngine engine;
    private final Fibers fibers;
    private final Pulse pulse;

    final ChunkQueue<Action> ticks = new ChunkQueue<>();
    final ChunkQueue<Object> microtasks;
    final ChunkQueue<Action> lateHandlings = new ChunkQueue<>();
    final ChunkQueue<Action> rejectionChecks = new ChunkQueue<>();

    /** {@code run} has failed or has nothing left to do. */
    boolean unwinding;

    Dispatcher(LoopEngine engine, Fibers fibers) {
        this.engine = engine;
        this.fibers = fibers;
        this.pulse = fibers.pulse();
        this.microtasks = fibers.microtasks();
    }

    /** While bodies unwind, handles still run: their clean-up may be waiting for one. */
    @Override
    public boolean halted() {
        return unwinding && fibers.bodyCount() == 0;
    }

    @Override
    public void invoke(Action callback) {
        try {
            callback.run();
        } catch (Throwable error) {
            engine.uncaught(error);
        }
        afterCallback();
    }

    @Override
    public void drain() {
        while (hasQueued()) {
            runTicks();
            runMicrotasks();
            if (ticks.isEmpty()) {
                runSnapshot(lateHandlings);
                runSnapshot(rejectionChecks);
            }
        }
    }

    private boolean hasQueued() {
        return (ticks.size() | microtasks.size() | lateHandlings.size() | rejectionChecks.size()) != 0;
    }

    // Ticks and microtasks have call sites of their own, so that the JIT profiles them apart from other callbacks.

    private void runTicks() {
        while (!ticks.isEmpty()) {
            try {
                ticks.remove().run();
            } catch (Throwable error) {
                engine.uncaught(error);
            }
            afterCallback();
        }
    }

    void runMicrotasks() {
        while (!microtasks.isEmpty()) {
            Object next = microtasks.remove();
            try {
                if (next instanceof BodyFiber<?> body) {
                    fibers.resume(body);
                } else {
                    ((Action) next).run();
                }
            } catch (Throwable error) {
                engine.uncaught(error);
            }
            afterCallback();
        }
    }

    boolean beginNextMicrotask() {
        if (!microtasks.isEmpty()) {
            return false;
        }
        afterCallback();
        return true;
    }

    void runSnapshot(ChunkQueue<Action> reports) {
        for (int left = reports.size(); left > 0; left--) {
            invoke(reports.remove());
        }
    }

    /** All plain callbacks share one thread, so what one leaves on it must not reach the next. */
    private void afterCallback() {
        Thread.interrupted();
        Mdc.set(null);
        pulse.beat();
    }
}
