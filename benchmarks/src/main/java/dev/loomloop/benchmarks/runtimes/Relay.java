package dev.loomloop.benchmarks.runtimes;

import static dev.loomloop.api.Async.await;

import dev.loomloop.api.Action;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Subject;
import io.activej.eventloop.Eventloop;
import io.vertx.core.Handler;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.IntConsumer;

/** A callback that schedules itself again until a batch is done. Owned by its loop. */
public final class Relay implements Action, Runnable, Handler<Void> {
    private final int operations;
    private final Consumer<? super Relay> schedule;
    private final IntConsumer done;
    private int count;

    private Relay(int operations, Consumer<? super Relay> schedule, IntConsumer done) {
        this.operations = operations;
        this.schedule = schedule;
        this.done = done;
    }

    /** Relays through one of Loomloop's ways of scheduling. */
    public static Subject onLoomloop(Consumer<Action> schedule) {
        return OnLoomloop.body(operations -> {
            Deferred<Integer> done = Promise.withResolvers();
            schedule.accept(new Relay(operations, schedule, done::resolve));
            return await(done.promise());
        });
    }

    /** Relays through {@code runOnContext}, Vert.x's only way. */
    public static Subject onVertx() {
        return OnVertx.eventLoop((context, operations, done) ->
                context.runOnContext(new Relay(operations, context::runOnContext, done::complete)));
    }

    /** Relays through one of ActiveJ's ways of scheduling. */
    public static Subject onActiveJ(BiConsumer<Eventloop, Runnable> schedule) {
        return OnActiveJ.eventLoop((loop, operations, done) ->
                schedule.accept(loop, new Relay(operations, next -> schedule.accept(loop, next), done::complete)));
    }

    @Override
    public void run() {
        if (++count < operations) {
            schedule.accept(this);
        } else {
            done.accept(count);
        }
    }

    @Override
    public void handle(Void event) {
        run();
    }
}
