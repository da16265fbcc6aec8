package dev.loomloop.test;

import static dev.loomloop.api.Async.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.loomloop.api.AbortController;
import dev.loomloop.api.Action;
import dev.loomloop.api.Handler;
import dev.loomloop.api.Promise;
import dev.loomloop.fs.Fs;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExplorationTest {
    @TempDir
    Path folder;

    /** Runs each seed three times, checks that they agree, and returns the different traces. */
    private static Set<List<String>> traces(int seeds, Handler<List<String>> program) {
        Set<List<String>> different = new HashSet<>();
        for (long seed = 1; seed <= seeds; seed++) {
            Set<List<String>> ofSeed = new HashSet<>();
            for (int run = 0; run < 3; run++) {
                List<String> log = new ArrayList<>();
                Exploration.replay(seed, () -> program.accept(log));
                ofSeed.add(log);
            }
            assertThat(ofSeed).as("traces of seed %d", seed).hasSize(1);
            different.addAll(ofSeed);
        }
        return different;
    }

    private static void jitter() {
        LockSupport.parkNanos(ThreadLocalRandom.current().nextInt(300_000));
    }

    @Test
    void reachesEveryOrderOfThreeCompletionsAndAnImmediate() {
        var orders = new HashSet<List<String>>();
        Exploration.explore(400, () -> {
            var order = new ArrayList<String>();
            await(Promise.all(List.of(
                    offload(() -> "a").thenAccept(order::add),
                    compute(() -> "b").thenAccept(order::add),
                    offload(() -> "c").thenAccept(order::add),
                    immediate().thenAccept(_ -> order.add("immediate")))));
            orders.add(order);
        });
        assertThat(orders).hasSize(24);
    }

    @Test
    void offloadsThatShareStateReplayExactly() {
        var traces = traces(20, log -> {
            var counter = new AtomicInteger();
            runScope(scope -> List.of("a", "b", "c")
                    .forEach(name -> scope.fork(() -> {
                        for (int i = 0; i < 2; i++) {
                            log.add(name
                                    + blocking(() -> {
                                        jitter();
                                        return counter.incrementAndGet();
                                    }));
                        }
                        sleep(5);
                        log.add(name);
                    })));
        });
        assertThat(traces).hasSizeGreaterThan(10);
    }

    @Test
    void fileOperationsReplayExactly() {
        var traces = traces(20, log -> {
            Path counter = Files.writeString(folder.resolve("counter"), "0");
            var abort = new AbortController();
            Fs.readFile(counter, abort.signal()).then(_ -> log.add("read")).recover(_ -> log.add("aborted"));
            abort.abort();
            runScope(scope -> List.of("a", "b", "c")
                    .forEach(name -> scope.fork(() -> {
                        log.add(name + " size " + await(Fs.stat(counter)).size());
                        String seen = await(Fs.readString(counter));
                        await(Fs.writeString(counter, seen + name));
                        log.add(name + " saw " + seen);
                    })));
            log.add(Fs.lines(counter).toList().toString());
        });
        assertThat(traces).hasSizeGreaterThan(10);
    }

    @Test
    void operationsOnOneFileKeepTheirOrder() {
        var traces = traces(20, log -> {
            var all = new ArrayList<Promise<?>>();
            for (String step : List.of("a1", "b1", "a2", "b2", "a3")) {
                Path file = folder.resolve(step.substring(0, 1));
                all.add(Fs.appendFile(file, new byte[1]).thenAccept(_ -> log.add(step)));
            }
            all.forEach(promise -> await(promise));
        });
        assertThat(traces)
                .hasSizeGreaterThan(3)
                .allSatisfy(trace ->
                        assertThat(trace).containsSubsequence("a1", "a2", "a3").containsSubsequence("b1", "b2"));
    }

    @Test
    void findsALostUpdateAndReplaysIt() {
        Action test = () -> {
            Path file = Files.writeString(folder.resolve("log"), "");
            Handler<String> append = text -> await(Fs.writeString(file, await(Fs.readString(file)) + text));
            runScope(scope -> {
                scope.fork(() -> append.accept("a"));
                scope.fork(() -> {
                    await(Fs.stat(folder));
                    append.accept("b");
                });
            });
            assertThat(Files.readString(file)).hasSize(2);
        };
        var found = catchThrowableOfType(FailingSeedError.class, () -> Exploration.explore(100, test));
        var again = catchThrowableOfType(FailingSeedError.class, () -> Exploration.replay(found.seed(), test));

        assertThat(found).hasMessageContainingAll("Seed " + found.seed() + " fails", "Expected size: 2 but was: 1");
        assertThat(again).hasMessage(found.getMessage());
    }

    @Test
    @OnLoop
    void refusesToBlockALoop() {
        assertThatIllegalStateException()
                .isThrownBy(() -> Exploration.explore(1, () -> {}))
                .withMessageContaining("Use @Explore");
    }
}
