package dev.loomloop.reactor;

import static dev.loomloop.api.Async.await;
import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.scheduler;
import static dev.loomloop.reactor.ReactorBridge.toPromise;
import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.HOURS;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.loomloop.api.Loop;
import dev.loomloop.api.Promise;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.Eventually;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

class SchedulerTest extends BridgeFixture {
    private Runnable stamp(String name) {
        return () -> trace.add(name + "@" + clock.elapsed().toMillis());
    }

    @Test
    void aWorkerRunsTasksInOrderOnTheLoop() {
        Scheduler.Worker worker = scheduler(loop).createWorker();
        for (long delay : new long[] {0, 2}) {
            trace.clear();
            IntStream.range(0, 500)
                    .forEach(i ->
                            worker.schedule(() -> trace.add(Loop.current() == loop ? i : -1), delay, MILLISECONDS));
            Eventually.holds("all have run", () -> trace.size() == 500);
            assertThat(trace).isEqualTo(IntStream.range(0, 500).boxed().toList());
        }
    }

    @Test
    void delaysAreNeverShortAndNeverOverflow() throws Exception {
        runVirtually(() -> {
            Scheduler scheduler = scheduler(Loop.current());
            Disposable far = scheduler.schedule(stamp("far"), Long.MAX_VALUE, DAYS);
            scheduler.schedule(stamp("rounded"), 1_001, MICROSECONDS);
            scheduler.schedule(stamp("negative"), -1, HOURS);
            scheduler.schedule(far::dispose, 1, DAYS);
        });
        assertThat(trace).containsExactly("negative@0", "rounded@2");
        assertThat(clock.elapsed()).isEqualTo(Duration.ofDays(1));
    }

    @Test
    void periodsAreAtAFixedRateAndCatchUp() throws Exception {
        runVirtually(() -> {
            Scheduler scheduler = scheduler(Loop.current());
            Runnable slowAtFirst = () -> {
                stamp("tick").run();
                clock.advance(Duration.ofMillis(trace.size() == 1 ? 25 : 1));
            };
            Disposable ticking = scheduler.schedulePeriodically(slowAtFirst, 5, 10, MILLISECONDS);
            scheduler.schedule(ticking::dispose, 50, MILLISECONDS);
        });
        assertThat(trace).containsExactly("tick@5", "tick@30", "tick@31", "tick@35", "tick@45");
    }

    @Test
    void aPeriodOfZeroRepeatsAndLetsTimersRun() {
        Scheduler scheduler = scheduler(loop);
        var runs = new AtomicInteger();
        Disposable busy = scheduler.schedulePeriodically(runs::incrementAndGet, 0, 0, MILLISECONDS);
        Eventually.holds("it repeats", () -> runs.get() > 10);
        scheduler.schedule(busy::dispose, 1, MILLISECONDS);
        Eventually.holds("the timer has stopped it", busy::isDisposed);
    }

    @Test
    void disposalAtEachLevelFreesTimersAndSkipsTasks() throws Exception {
        runVirtually(() -> {
            Scheduler kept = scheduler(Loop.current());
            Scheduler disposed = scheduler(Loop.current());
            Scheduler.Worker worker = kept.createWorker();
            kept.schedule(stamp("task")).dispose();
            kept.schedule(stamp("timer"), 1, HOURS).dispose();
            worker.schedule(stamp("worker's task"));
            worker.schedulePeriodically(stamp("worker's timer"), 1, 1, HOURS);
            worker.dispose();
            disposed.schedule(stamp("scheduler's task"));
            disposed.createWorker().schedule(stamp("scheduler's timer"), 1, HOURS);
            disposed.dispose();
            kept.schedule(stamp("kept"));
        });
        assertThat(trace).containsExactly("kept@0");
        assertThat(clock.elapsed()).isZero();
    }

    @Test
    void disposalFromAnotherThreadLetsARunEnd() {
        var worker = new CompletableFuture<Scheduler.Worker>();
        var launched = EventLoop.builder().launch(() -> {
            Scheduler.Worker own = scheduler(Loop.current()).createWorker();
            own.schedule(stamp("timer"), 1, HOURS);
            return worker.complete(own);
        });
        worker.join().dispose();
        assertThat(launched.result().join()).isTrue();
    }

    @Test
    void rejectsAfterDisposal() {
        Scheduler scheduler = scheduler(loop);
        Scheduler.Worker disposed = scheduler.createWorker();
        Scheduler.Worker orphan = scheduler.createWorker();
        disposed.dispose();
        assertThatThrownBy(() -> disposed.schedule(() -> {})).isInstanceOf(RejectedExecutionException.class);
        assertThat(scheduler.isDisposed()).isFalse();

        scheduler.dispose();
        assertThat(List.of(scheduler, orphan)).allMatch(Disposable::isDisposed);
        assertThatThrownBy(() -> orphan.schedule(() -> {}, 1, HOURS)).isInstanceOf(RejectedExecutionException.class);
        assertThat(errorOf(Mono.just(1).publishOn(scheduler))).isInstanceOf(RejectedExecutionException.class);
        assertThatThrownBy(scheduler::init).isInstanceOf(IllegalStateException.class);
        assertThat(Mono.just(1).publishOn(scheduler(loop)).block()).isEqualTo(1);
    }

    @Test
    void gracefulDisposalRunsWhatWasAcceptedButStopsPeriods() throws Exception {
        runVirtually(() -> {
            Scheduler scheduler = scheduler(Loop.current());
            Mono<Void> disposal = scheduler.disposeGracefully();
            scheduler.schedule(stamp("task"));
            scheduler.schedule(stamp("delayed"), 30, MILLISECONDS);
            scheduler.schedulePeriodically(stamp("periodic"), 1, 1, MILLISECONDS);
            Promise<Void> disposed = toPromise(disposal);
            assertThatThrownBy(() -> scheduler.schedule(() -> {})).isInstanceOf(RejectedExecutionException.class);
            await(disposed);
            awaitMono(disposal);
            stamp("disposed").run();
        });
        assertThat(trace).containsExactly("task@0", "delayed@30", "disposed@30");
    }

    @Test
    void aForcedDisposalEndsAGracefulOne() {
        Scheduler scheduler = scheduler(loop);
        scheduler.schedule(() -> {}, 1, HOURS);
        var disposal = scheduler.disposeGracefully().toFuture();
        settle();
        assertThat(disposal).isNotDone();
        scheduler.dispose();
        disposal.join();
    }

    @Test
    void appliesScheduleHooksOnceToEveryKindOfTask() throws Exception {
        Schedulers.onScheduleHook("test", task -> () -> {
            trace.add("hook");
            task.run();
        });
        try {
            runVirtually(() -> {
                Scheduler scheduler = scheduler(Loop.current());
                scheduler.createWorker().schedule(stamp("task"));
                scheduler.schedule(stamp("delayed"), 1, MILLISECONDS);
                scheduler.schedulePeriodically(scheduler::dispose, 2, 1, MILLISECONDS);
            });
        } finally {
            Schedulers.resetOnScheduleHook("test");
        }
        assertThat(trace).containsExactly("hook", "task@0", "hook", "delayed@1", "hook");
    }

    @Test
    void aFailingTaskIsAnUncaughtErrorAndIsThenDone() {
        var thrown = new IllegalStateException();
        Disposable task = scheduler(loop)
                .schedule(
                        () -> {
                            throw thrown;
                        },
                        1,
                        MILLISECONDS);
        expectOnly(uncaught, thrown);
        assertThat(task.isDisposed()).isTrue();
    }

    @Test
    void tellsTheLoopsTime() throws Exception {
        long before = System.currentTimeMillis();
        assertThat(scheduler(loop).now(MILLISECONDS)).isBetween(before - 1, System.currentTimeMillis() + 1);
        runVirtually(() -> {
            Scheduler scheduler = scheduler(Loop.current());
            long startNanos = scheduler.now(NANOSECONDS);
            assertThat(awaitMono(Mono.delay(HOUR, scheduler).elapsed(scheduler)).getT1())
                    .isEqualTo(HOUR.toMillis());
            assertThat(scheduler(Loop.current()).now(HOURS)).isEqualTo(1);
            assertThat(scheduler.now(NANOSECONDS) - startNanos).isEqualTo(HOUR.toNanos());
        });
    }
}
