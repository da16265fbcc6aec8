package dev.loomloop.benchmarks.engine;

import dev.loomloop.api.Action;
import io.vertx.core.Handler;
import java.util.function.IntConsumer;

/** A callback that counts its calls and reports the last. Owned by the loop that calls it. */
final class Tally implements Action, Runnable, Handler<Void> {
    private final int expected;
    private final IntConsumer done;
    private int count;

    Tally(int expected, IntConsumer done) {
        this.expected = expected;
        this.done = done;
    }

    @Override
    public void run() {
        if (++count == expected) {
            done.accept(count);
        }
    }

    @Override
    public void handle(Void event) {
        run();
    }
}
