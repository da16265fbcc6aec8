package dev.loomloop.stress.soak;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.runScope;
import static dev.loomloop.api.Async.shield;
import static dev.loomloop.api.Async.sleep;
import static dev.loomloop.api.Async.withSignal;
import static dev.loomloop.api.Async.withTimeout;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMillis;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.AbortException;
import dev.loomloop.api.DeadlineException;
import dev.loomloop.api.Promise;
import dev.loomloop.fs.Fs;
import dev.loomloop.workers.Worker;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The bodies of the soak run. Each checks its own result, and returns how it ended. Any number may run at once. */
final class Jobs {
    private final Path folder;
    private final AtomicLong files = new AtomicLong();

    Jobs(Path folder) {
        this.folder = folder;
    }

    static String awaits() {
        int seed = roll(1_000);
        List<Integer> parts = await(Promise.all(List.of(
                async(() -> await(immediate().then(_ -> seed))),
                delay(roll(3)).then(_ -> seed + 1),
                offload(() -> seed + 2),
                compute(() -> seed + 3))));
        expect(parts.equals(List.of(seed, seed + 1, seed + 2, seed + 3)), "wrong results");
        return "returned";
    }

    /** Another thread completes the future at about the deadline, or never. */
    static String timeout() {
        CompletableFuture<String> reply = new CompletableFuture<>();
        if (roll(4) > 0) {
            var _ = reply.completeOnTimeout("in time", roll(4_000), TimeUnit.MICROSECONDS);
        }
        try {
            return withTimeout(ofMillis(2), () -> await(reply));
        } catch (DeadlineException e) {
            return "timed out";
        }
    }

    /** Another thread aborts a scope at about the time it ends. */
    static String abort() {
        return abortedWithin(4_000, () -> {
            runScope(scope -> {
                scope.fork(() -> sleep(roll(3)));
                scope.fork(() -> blocking(() -> Thread.sleep(roll(3))));
            });
        });
    }

    String fileWork() {
        Path file = folder.resolve("file-" + files.incrementAndGet());
        int count = 1 + roll(200);
        String text = "a line of text\n".repeat(count);
        try {
            await(Fs.writeFile(file, text.getBytes(UTF_8)));
            await(Fs.appendString(file, text));
            expect(await(Fs.readString(file)).equals(text + text), "an acknowledged write is missing");
            return abortedWithin(2_000, () -> {
                int lines = 0;
                for (String _ : Fs.lines(file)) {
                    lines++;
                }
                expect(lines == 2 * count, "lines are missing");
            });
        } finally {
            shield(() -> await(Fs.unlink(file)));
        }
    }

    /** A worker answers once, and then throws or is terminated with a timer and a body pending. */
    static String workerCrash() {
        boolean throwing = roll(2) == 0;
        List<Throwable> errors = new ArrayList<>();
        try (Worker worker = Worker.start(port -> {
            var _ = async(() -> sleep(60_000));
            port.postMessage(port.receive());
            if (throwing) {
                throw new IOException("crash");
            }
        })) {
            worker.onError(errors::add);
            worker.postMessage("ping");
            expect("ping".equals(worker.receive()), "the last message before a crash is missing");
            int code = await(throwing ? worker.exited() : worker.terminate());
            expect(code == 1 && errors.size() == (throwing ? 1 : 0), "exit code " + code + " and errors " + errors);
        }
        return throwing ? "threw" : "terminated";
    }

    private static String abortedWithin(int micros, Runnable block) {
        AbortController controller = new AbortController();
        CompletableFuture.delayedExecutor(roll(micros), TimeUnit.MICROSECONDS, Runnable::run)
                .execute(controller::abort);
        try {
            withSignal(controller.signal(), block::run);
            return "returned";
        } catch (AbortException e) {
            return "aborted";
        }
    }

    static int roll(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }

    static void expect(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalStateException(otherwise);
        }
    }
}
