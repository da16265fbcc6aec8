package dev.loomloop.core.engine;

import dev.loomloop.api.Action;
import dev.loomloop.core.fiber.BodyFiber;
import dev.loomloop.core.fiber.Fibers;
import dev.loomloop.core.fiber.Pulse;
import dev.loomloop.core.handle.CallbackRunner;
import dev.loomloop.core.inspect.Inspector;
import dev.loomloop.core.log.Mdc;
import dev.loomloop.core.util.ChunkQueue;
import org.jspecify.annotations.Nullable;

/** Runs callbacks, and after each its ticks, microtasks and rejection reports. Owned by the loop. */
final class Dispatcher implements CallbackRunner {
    private final LoopEngine engine;
    private final Fibers fibers;
    private final Pulse pulse;
    private final @Nullable Inspector inspector;
    private final boolean reportsAsTasks;

    final ChunkQueue<Action> ticks = new ChunkQueue<>();
    final ChunkQueue<Object> microtasks;
    final ChunkQueue<Action> lateHandlings = new ChunkQueue<>();
    final ChunkQueue<Action> rejectionChecks = new ChunkQueue<>();

    /** {@code run} has failed or has nothing left to do. */
    boolean unwinding;

    /** {@code run} has failed. */
    boolean failed;

    /** @param reportsAsTasks whether rejections are reported in a later task, as in a browser */
    Dispatcher(LoopEngine engine, Fibers fibers, boolean reportsAsTasks) {
        this.reportsAsTasks = reportsAsTasks;
        this.inspector = engine.inspector;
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
        begin(inspector, "callback");
        try {
            callback.run();
        } catch (Throwable error) {
            engine.uncaught(error);
        }
        end(inspector);
    }

    @Override
    public void drain() {
        if (hasQueued()) {
            drainQueued();
        }
        pulse.countCallback();
    }

    private boolean hasQueued() {
        return (ticks.size() | microtasks.size() | lateHandlings.size() | rejectionChecks.size()) != 0;
    }

    /** Whether the program has crashed and its bodies have unwound, so that no chain of callbacks may go on. */
    boolean crashed() {
        return failed && halted();
    }

    private void drainQueued() {
        if (crashed()) {
            ticks.clear();
            microtasks.clear();
        }
        begin(inspector, "drain");
        do {
            runTicks();
            runMicrotasks();
            if (ticks.isEmpty()) {
                report(lateHandlings);
                report(rejectionChecks);
            }
        } while (hasQueued());
        if (inspector != null) {
            inspector.end();
        }
    }

    // Ticks and microtasks have call sites of their own, so that the JIT profiles them apart from other callbacks.
    // A local copy of the inspector lets it move the null checks out of the loop. The watchdog knows these two methods
    // by name.

    private void runTicks() {
        Inspector inspector = this.inspector;
        while (!ticks.isEmpty()) {
            begin(inspector, "tick");
            try {
                ticks.remove().run();
            } catch (Throwable error) {
                engine.uncaught(error);
            }
            end(inspector);
        }
    }

    void runMicrotasks() {
        Inspector inspector = this.inspector;
        while (!microtasks.isEmpty()) {
            Object next = microtasks.remove();
            if (next instanceof BodyFiber<?> body) {
                fibers.resume(body);
                continue;
            }
            begin(inspector, "microtask");
            try {
                ((Action) next).run();
            } catch (Throwable error) {
                engine.uncaught(error);
            }
            end(inspector);
        }
    }

    boolean beginNextMicrotask() {
        if (!microtasks.isEmpty()) {
            return false;
        }
        end(inspector);
        begin(inspector, "microtask");
        return true;
    }

    /** Runs a snapshot of the reports. */
    void report(ChunkQueue<Action> reports) {
        for (int left = reports.size(); left > 0; left--) {
            Action report = reports.remove();
            if (!reportsAsTasks || !engine.post(report)) {
                invoke(report);
            }
        }
    }

    private static void begin(@Nullable Inspector inspector, String kind) {
        if (inspector != null) {
            inspector.begin(kind);
        }
    }

    /** All plain callbacks share one thread, so what one leaves on it must not reach the next. */
    private void end(@Nullable Inspector inspector) {
        Thread.interrupted();
        Mdc.set(null);
        pulse.beat();
        if (inspector != null) {
            inspector.end();
        }
    }
}
