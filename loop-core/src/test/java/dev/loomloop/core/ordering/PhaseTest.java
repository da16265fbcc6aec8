package dev.loomloop.core.ordering;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.compute;
import static dev.loomloop.api.Async.immediate;
import static dev.loomloop.api.Async.offload;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setTimeout;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.api.Action;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Handle;
import dev.loomloop.api.Loop;
import dev.loomloop.api.Phase;
import dev.loomloop.api.Phases;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Trace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PhaseTest {
    private final Trace trace = new Trace();

    private void logPhase() {
        trace.log(Phases.current());
    }

    private void once(Function<Action, Handle> phase) {
        var handle = new AtomicReference<Handle>();
        handle.set(phase.apply(() -> {
            logPhase();
            handle.get().cancel();
        }));
    }

    @Test
    void aTurnVisitsLibuvsPhasesInOrder() {
        assertThat(trace.of(() -> {
                    Phases.exit(this::logPhase);
                    Phases.beforeExit(this::logPhase);
                    setTimeout(this::logPhase, 1);
                    Phases.close(this::logPhase);
                    setImmediate(this::logPhase);
                    Loop.current().execute(this::logPhase);
                    once(Phases::prepare);
                    once(Phases::idle);
                    logPhase();
                }))
                .containsExactly("MAIN", "IDLE", "PREPARE", "POLL", "CHECK", "CLOSE", "TIMERS", "BEFORE_EXIT", "EXIT");
    }

    @Test
    void aResumedBodyIsInThePhaseOfTheCallbackThatWokeIt() {
        assertThat(trace.of(() -> {
                    sleep(1);
                    logPhase();
                    await(immediate());
                    logPhase();
                    await(offload(() -> 1));
                    logPhase();
                    await(compute(() -> 1));
                    logPhase();
                }))
                .containsExactly("TIMERS", "CHECK", "POLL", "POLL");
    }

    @Test
    void closeCallbacksRunLastClosedFirstOverASnapshot() {
        assertThat(trace.of(() -> {
                    Phases.close(trace.logs("first"));
                    Phases.close(trace.logs("cancelled")).cancel();
                    Phases.close(() -> {
                        trace.log("second");
                        Phases.close(trace.logs("next turn's close"));
                        setImmediate(trace.logs("next turn's check"));
                    });
                }))
                .containsExactly("second", "first", "next turn's check", "next turn's close");
    }

    @Test
    void anImmediateSetDuringCheckWaitsATurn() {
        assertThat(trace.of(() -> {
                    Phases.prepare(trace.logs("turn")).unref();
                    setImmediate(() -> setImmediate(trace.logs("inner")));
                    setImmediate(trace.logs("outer"));
                }))
                .containsExactly("turn", "outer", "turn", "inner");
    }

    @Test
    void aHandleCanCancelTheNextOneOfItsPhase() {
        assertThat(trace.of(() -> {
                    Handle older = Phases.check(trace.logs("older"));
                    Phases.check(() -> {
                                trace.log("newer");
                                older.cancel();
                            })
                            .unref();
                    setImmediate(trace.logs("immediate"));
                }))
                .containsExactly("newer", "immediate");
    }

    @Test
    void anIdleHandleKeepsTheLoopTurning() {
        var turns = new AtomicInteger();
        EventLoop.run(() -> {
            Deferred<Void> enough = Promise.withResolvers();
            try (var _ = Phases.idle(() -> {
                if (turns.incrementAndGet() == 1_000) {
                    enough.resolve(null);
                }
            })) {
                await(enough.promise());
            }
        });

        assertThat(turns).hasValue(1_000);
    }

    private void setDueTimerAndImmediate() {
        setTimeout(trace.logs("timer"), 1);
        setImmediate(trace.logs("immediate"));
        trace.busy(1);
    }

    @Test
    void fromMainADueTimerPrecedesAnImmediate() {
        assertThat(trace.of(this::setDueTimerAndImmediate)).containsExactly("timer", "immediate");
    }

    @Test
    void fromATimerAnImmediatePrecedesADueTimer() {
        assertThat(trace.of(() -> setTimeout(this::setDueTimerAndImmediate, 1))).containsExactly("immediate", "timer");
    }

    @Test
    void fromAnImmediateTheOrderIsTimerThenPollThenImmediate() {
        assertThat(trace.of(() -> setImmediate(() -> {
                    Loop.current().execute(() -> trace.log("poll"));
                    setDueTimerAndImmediate();
                })))
                .containsExactly("timer", "poll", "immediate");
    }

    @Test
    void aFloodSpillsIntoPendingInOrderAndLetsTimersIn() {
        int flood = 50_000;
        var seen = new ArrayList<Integer>();
        var phases = new HashSet<Phase>();
        var seenByTimer = new AtomicInteger();
        trace.of(() -> {
            Loop.current().execute(() -> {
                setTimeout(() -> seenByTimer.set(seen.size()), 1);
                trace.busy(1);
            });
            IntStream.range(0, flood)
                    .forEach(i -> Loop.current().execute(() -> {
                        seen.add(i);
                        phases.add(Phases.current());
                    }));
        });

        assertThat(seen).isEqualTo(IntStream.range(0, flood).boxed().toList());
        assertThat(phases).containsExactlyInAnyOrder(Phase.POLL, Phase.PENDING);
        assertThat(seenByTimer.get()).isBetween(1, flood - 1);
    }
}
