package dev.loomloop.workers.parallel;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.Action;
import dev.loomloop.api.AggregateException;
import dev.loomloop.api.AsyncLocal;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Promise;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Semaphore;
import java.util.concurrent.StructuredTaskScope;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs as a body in a JVM with previews enabled, and prints the name of each check that passes. */
@SuppressWarnings("preview")
final class PreviewChecks {
    private final AsyncLocal<String> local = new AsyncLocal<>();
    private final IOException failure = new IOException("failure");
    private final IOException inCleanUp = new IOException("in clean-up");
    private final AtomicInteger running = new AtomicInteger();
    private final Semaphore started = new Semaphore(0);

    static void run() throws Exception {
        PreviewChecks checks = new PreviewChecks();
        checks.local.run("context", () -> {
            checks.check("all", checks::all);
            checks.check("failure", checks::failure);
            checks.check("first success", checks::firstSuccess);
            checks.check("abort", checks::abort);
            checks.check("interrupt", checks::interrupt);
            checks.check("own scope", checks::ownScope);
            checks.check("deadline", checks::deadline);
        });
    }

    private void check(String name, Action check) throws Exception {
        check.run();
        assertThat(running).as("subtasks that outlived %s", name).hasValue(0);
        System.out.println(name);
    }

    /** It is slow to end, so a scope that did not wait for it would be seen. */
    private String block() throws Exception {
        running.incrementAndGet();
        try {
            started.release();
            Thread.sleep(60_000);
            return "never";
        } finally {
            Thread.sleep(20);
            running.decrementAndGet();
        }
    }

    private String fail() throws IOException {
        throw failure;
    }

    private Callable<String> onceBlocked(Callable<String> task) {
        return () -> {
            started.acquire();
            return task.call();
        };
    }

    private void all() {
        assertThat(await(Parallel.<String>all(List.of(local::get, () -> null, () -> "c"))))
                .containsExactly("context", null, "c");
        assertThat(await(Parallel.<String>all(List.of()))).isEmpty();
    }

    private void failure() {
        Callable<String> messy = () -> {
            assertThatThrownBy(this::block).isInstanceOf(InterruptedException.class);
            throw inCleanUp;
        };
        assertThatThrownBy(() -> await(Parallel.all(List.of(messy, onceBlocked(this::fail)))))
                .isSameAs(failure);
        assertThat(failure.getSuppressed()).containsExactly(inCleanUp);
    }

    private void firstSuccess() {
        assertThat(await(Parallel.<String>firstSuccess(List.of(this::fail, this::block, onceBlocked(local::get)))))
                .isEqualTo("context");
        assertThatThrownBy(() -> await(Parallel.<String>firstSuccess(List.of(this::fail))))
                .isInstanceOfSatisfying(
                        AggregateException.class,
                        all -> assertThat(all.errors()).containsExactly(failure));
    }

    private void deadline() {
        assertThatThrownBy(() -> await(Parallel.<String>all(List.of(this::block), Duration.ofMillis(20))))
                .isInstanceOf(DeadlineException.class);
    }

    private void abort() throws InterruptedException {
        AbortController controller = new AbortController();
        Promise<List<String>> all = Parallel.<String>all(List.of(this::block), controller.signal());
        blocking(() -> started.acquire());
        controller.abort();
        assertThatThrownBy(() -> await(all)).isInstanceOf(AbortException.class).hasNoSuppressedExceptions();
    }

    private void interrupt() {
        Callable<String> interrupted = () -> {
            Thread.currentThread().interrupt();
            Thread.sleep(60_000);
            return "never";
        };
        assertThatThrownBy(() -> await(Parallel.all(List.of(this::block, onceBlocked(interrupted)))))
                .isInstanceOf(InterruptedException.class);
    }

    private void ownScope() throws InterruptedException {
        assertThat(await(offload(() -> forkAndJoin(local::get, () -> {})))).isEqualTo("context");
        assertThat(forkAndJoin(() -> "in a body", () -> sleep(1))).isEqualTo("in a body");
    }

    private static String forkAndJoin(Callable<String> task, Runnable meanwhile) throws InterruptedException {
        try (var scope = StructuredTaskScope.open()) {
            var subtask = scope.fork(task);
            meanwhile.run();
            scope.join();
            return subtask.get();
        }
    }
}
