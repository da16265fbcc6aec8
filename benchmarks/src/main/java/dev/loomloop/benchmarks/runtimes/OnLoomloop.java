package dev.loomloop.benchmarks.runtimes;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;

import dev.loomloop.api.Promise;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.harness.Subject;
import dev.loomloop.core.EventLoop;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** Subjects that run on a Loomloop loop with default settings. */
public final class OnLoomloop {
    private OnLoomloop() {}

    /** Runs each batch as one async body. */
    public static Subject body(Batch batch) {
        return prepared(_ -> batch);
    }

    /** Sets the subject up, runs each batch and closes the resources in bodies of one loop. */
    public static Subject prepared(Subject subject) {
        return resources -> {
            EventLoop loop = start(resources);
            Resources onLoop = new Resources();
            resources.onClose(() -> loop.submit(() -> onLoop.closeAll()).get());
            Batch batch = call(loop, () -> subject.open(onLoop));
            return operations -> call(loop, () -> batch.run(operations));
        };
    }

    /** Starts a loop, for a batch that drives it from outside. */
    public static EventLoop start(Resources resources) {
        return resources.add(EventLoop.start());
    }

    /** Shares a batch among concurrent bodies, whose number must divide the batch's size. */
    public static Batch concurrently(int bodies, Batch each) {
        return operations -> {
            List<Promise<Integer>> started = new ArrayList<>(bodies);
            for (int i = 0; i < bodies; i++) {
                started.add(async(() -> each.run(operations / bodies)));
            }
            int completed = 0;
            for (int count : await(Promise.all(started))) {
                completed += count;
            }
            return completed;
        };
    }

    /** Runs a body on the loop and waits for its result. */
    public static <T> T call(EventLoop loop, Callable<T> body) throws Exception {
        return loop.submit(body).get();
    }
}
