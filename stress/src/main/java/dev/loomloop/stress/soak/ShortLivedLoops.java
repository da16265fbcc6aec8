package dev.loomloop.stress.soak;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.sleep;

import dev.loomloop.api.AbortException;
import dev.loomloop.core.EventLoop;
import dev.loomloop.fs.Fs;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** Starts and closes loops that have bodies, timers, offloaded work and file operations in hand. Nothing may be left. */
public final class ShortLivedLoops {
    private final Verdict verdict = Verdict.watchingThisJvm();
    private final Path file;

    private ShortLivedLoops(Path file) {
        this.file = file;
    }

    /** The argument is the number of loops; ten thousand by default. */
    public static void main(String[] args) throws Exception {
        int count = args.length == 0 ? 10_000 : Integer.parseInt(args[0]);
        Path file = Files.createTempFile("loops", ".txt");
        file.toFile().deleteOnExit();
        new ShortLivedLoops(file).run(count);
    }

    private void run(int count) throws Exception {
        Footprint base = footprintAfter(100);
        Footprint end = footprintAfter(count);
        System.out.printf("%,d loops; before: %s; after: %s%n", count, base, end);
        end.checkFlatSince(base, verdict);
        verdict.exit();
    }

    private Footprint footprintAfter(int loops) throws Exception {
        List<Reference<EventLoop>> closed = new ArrayList<>();
        for (int i = 0; i < loops; i++) {
            closed.add(new WeakReference<>(startAndClose()));
        }
        // The file pool's threads and the watchdog end by themselves.
        Thread.sleep(Duration.ofSeconds(2));
        System.gc();
        closed.removeIf(loop -> loop.refersTo(null));
        verdict.check(closed.isEmpty(), closed.size() + " closed loops are still reachable");
        return Footprint.measure();
    }

    private EventLoop startAndClose() {
        EventLoop loop = EventLoop.start();
        List<CompletableFuture<?>> futures = List.of(
                loop.submit(() -> sleep(60_000)),
                loop.submit(() -> await(new CompletableFuture<String>())),
                loop.submit(() -> blocking(() -> Thread.sleep(60_000))),
                loop.submit(() -> await(Fs.readFile(file))),
                loop.submit(() -> await(compute(() -> 1))));
        if (Jobs.roll(2) == 0) {
            futures.getLast().join();
        }
        loop.close();
        for (CompletableFuture<?> future : futures) {
            verdict.check(
                    future.state() == Future.State.SUCCESS
                            || (future.isDone() && future.exceptionNow() instanceof AbortException),
                    "a body neither returned nor was aborted");
        }
        return loop;
    }
}
