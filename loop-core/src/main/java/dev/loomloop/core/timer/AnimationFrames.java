package dev.loomloop.core.timer;

import dev.loomloop.api.Action;
import dev.loomloop.api.Handle;
import dev.loomloop.api.Handler;
import dev.loomloop.api.spi.Engine;
import dev.loomloop.core.handle.CallbackRunner;
import dev.loomloop.core.handle.LoopHandle;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Frames on a fixed grid. One that the loop was too busy for is skipped, not made up. Owned by the loop. */
final class AnimationFrames {
    private final class FrameRequest extends LoopHandle<Timers> {
        final Action action;

        FrameRequest(Handler<Double> callback) {
            super(timers);
            action = engine.bind(() -> callback.accept(timestampMillis));
        }

        @Override
        public void cancel() {
            checkOwner();
            setActive(false);
            requests.remove(this);
        }
    }

    private final Timers timers;
    private final Engine engine;
    private final LoopClock clock;
    private final double periodNanos;
    private final long originNanos;
    private final Set<FrameRequest> requests = new LinkedHashSet<>();
    private long dueNanos;
    private double timestampMillis;

    AnimationFrames(Timers timers, Engine engine, LoopClock clock, double framesPerSecond) {
        this.timers = timers;
        this.engine = engine;
        this.clock = clock;
        this.periodNanos = 1e9 / framesPerSecond;
        this.originNanos = clock.nanoTime();
    }

    Handle request(Handler<Double> callback) {
        if (requests.isEmpty()) {
            dueNanos = startOf(frameAt(clock.nanoTime()) + 1);
        }
        FrameRequest request = new FrameRequest(callback);
        requests.add(request);
        request.setActive(true);
        return request;
    }

    long dueNanos() {
        return requests.isEmpty() ? Timers.NEVER : dueNanos;
    }

    void runIfDue(CallbackRunner runner) {
        long now = clock.nanoTime();
        if (now < dueNanos()) {
            return;
        }
        long frame = frameAt(now);
        timestampMillis = (startOf(frame) - originNanos) / 1e6;
        dueNanos = startOf(frame + 1);
        for (FrameRequest request : List.copyOf(requests)) {
            if (request.isActive() && !runner.halted()) {
                request.cancel();
                runner.invoke(request.action);
                runner.drain();
            }
        }
    }

    private long frameAt(long nanos) {
        long frame = (long) ((nanos - originNanos) / periodNanos);
        // The division can round to just under a frame's start.
        return startOf(frame + 1) <= nanos ? frame + 1 : frame;
    }

    private long startOf(long frame) {
        return originNanos + (long) (frame * periodNanos);
    }
}
