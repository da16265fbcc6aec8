package dev.loomloop.benchmarks.runtimes;

import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.harness.Subject;
import io.activej.eventloop.Eventloop;

/** Subjects that run on an ActiveJ event loop with default settings. */
public final class OnActiveJ {
    private OnActiveJ() {}

    /** Starts each batch on the event loop. */
    public static Subject eventLoop(CallbackBatch<Eventloop> batch) {
        return resources -> {
            Eventloop loop = start(resources);
            return batch.on(loop, loop);
        };
    }

    /** Starts an event loop on a thread of its own. */
    public static Eventloop start(Resources resources) {
        Eventloop loop = Eventloop.create();
        loop.keepAlive(true);
        Thread thread = Thread.ofPlatform().name("activej").daemon().start(loop);
        resources.onClose(() -> {
            loop.execute(loop::breakEventloop);
            thread.join();
        });
        return loop;
    }
}
