package dev.loomloop.benchmarks.reactor;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/**
 * The floor under a portable {@code mono}: one virtual thread at a time, each of which starts the next, with no loop in
 * between. Safe from any thread.
 */
final class ThreadRelay {
    private final ThreadFactory threads =
            Thread.ofVirtual().inheritInheritableThreadLocals(false).factory();
    private final Queue<Runnable> waiting = new ConcurrentLinkedQueue<>();
    private final AtomicInteger unfinished = new AtomicInteger();

    <T> Mono<T> mono(Supplier<T> work) {
        return Mono.create(sink -> {
            waiting.add(() -> sink.success(work.get()));
            if (unfinished.getAndIncrement() == 0) {
                startNext();
            }
        });
    }

    private void startNext() {
        threads.newThread(() -> {
                    waiting.remove().run();
                    if (unfinished.decrementAndGet() > 0) {
                        startNext();
                    }
                })
                .start();
    }
}
