package dev.loomloop.benchmarks.runtimes;

import dev.loomloop.benchmarks.harness.Resources;
import dev.loomloop.benchmarks.harness.Subject;
import io.vertx.core.Context;
import io.vertx.core.DeploymentOptions;
import io.vertx.core.Future;
import io.vertx.core.ThreadingModel;
import io.vertx.core.Vertx;
import java.util.concurrent.CompletableFuture;

/** Subjects that run in a verticle of a Vert.x instance with default settings. */
public final class OnVertx {
    private OnVertx() {}

    /** Starts each batch on an event loop. */
    public static Subject eventLoop(CallbackBatch<Context> batch) {
        return verticle(ThreadingModel.EVENT_LOOP, batch);
    }

    /** Starts each batch on a virtual thread, where it may call {@link Future#await()}. */
    public static Subject virtualThreads(CallbackBatch<Context> batch) {
        return verticle(ThreadingModel.VIRTUAL_THREAD, batch);
    }

    /** Starts Vert.x and returns the context of a new verticle. */
    public static Context start(Resources resources, ThreadingModel model) throws Exception {
        Vertx vertx = Vertx.vertx();
        resources.onClose(() -> vertx.close().await());
        CompletableFuture<Context> deployed = new CompletableFuture<>();
        vertx.deployVerticle(
                        context -> Future.succeededFuture(deployed.complete(context)),
                        new DeploymentOptions().setThreadingModel(model))
                .await();
        return deployed.get();
    }

    private static Subject verticle(ThreadingModel model, CallbackBatch<Context> batch) {
        return resources -> {
            Context context = start(resources, model);
            return batch.on(context, task -> context.runOnContext(_ -> task.run()));
        };
    }
}
