package dev.loomloop.stress.races;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.immediate;
import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;

import dev.loomloop.api.Promise;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.locks.LockSupport;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.L_Result;

/**
 * Bodies and callbacks pass the loop round and share plain fields, while another thread wakes their threads out of turn
 * and takes their stack traces. Only one runs at a time, and each sees all that the last one did.
 */
@JCStressTest
@Outcome(id = "one at a time", expect = ACCEPTABLE)
@State
public class HandOff implements Race {
    private static final int BODIES = 3;
    private static final int STEPS = 12;
    private static final int VOLLEYS = 300;

    private final Queue<Thread> threads = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<String> verdict = new CompletableFuture<>();

    // Owned by the loop.
    private final StringBuilder order = new StringBuilder();
    private int steps;

    @Actor
    @Override
    public void first() {
        try {
            verdict.complete(Arena.onLoop(() -> takeTurns() && volley() ? "one at a time" : "out of turn"));
        } catch (RuntimeException e) {
            verdict.complete(e.toString());
        }
    }

    private boolean takeTurns() {
        List<Promise<?>> bodies = new ArrayList<>();
        for (int body = 0; body < BODIES; body++) {
            int name = body;
            bodies.add(async(() -> {
                threads.add(Thread.currentThread());
                for (int step = 0; step < STEPS; step++) {
                    order.append(name);
                    steps++;
                    await(step % 4 == 3 ? immediate().then(_ -> steps++) : Promise.resolve(step));
                }
            }));
        }
        bodies.forEach(body -> await(body));
        // Each body runs four steps on end after an immediate, except that at first they alternate.
        String expected = "012".repeat(4) + "000011112222".repeat(STEPS / 4 - 1);
        return steps == BODIES * (STEPS + STEPS / 4) && expected.contentEquals(order);
    }

    /** Two fibers that answer each other at once spin instead of parking, so each takes its turn the moment it is given. */
    private boolean volley() {
        threads.add(Thread.currentThread());
        int before = steps;
        for (int i = 0; i < VOLLEYS; i++) {
            await(immediate().then(_ -> steps++));
            steps++;
        }
        return steps == before + 2 * VOLLEYS;
    }

    @Actor
    @Override
    public void second() {
        for (int i = 0; i < 100 && !verdict.isDone(); i++) {
            for (Thread thread : threads) {
                LockSupport.unpark(thread);
                if (i % 8 == 0) {
                    var _ = thread.getStackTrace();
                }
            }
            Arena.spin(2_000);
        }
    }

    @Override
    public String outcome() {
        return Arena.resultOf(verdict);
    }

    @Arbiter
    public void arbiter(L_Result result) {
        result.r1 = outcome();
    }
}
