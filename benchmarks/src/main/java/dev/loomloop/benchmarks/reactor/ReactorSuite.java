package dev.loomloop.benchmarks.reactor;

import static dev.loomloop.benchmarks.harness.Target.faster;
import static dev.loomloop.reactor.ReactorBridge.awaitMono;
import static dev.loomloop.reactor.ReactorBridge.flux;
import static dev.loomloop.reactor.ReactorBridge.mono;
import static dev.loomloop.reactor.ReactorBridge.scheduler;
import static dev.loomloop.reactor.ReactorBridge.toStream;
import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Loop;
import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.harness.Peers;
import dev.loomloop.benchmarks.harness.Probe;
import dev.loomloop.benchmarks.harness.Subject;
import dev.loomloop.benchmarks.harness.Suite;
import dev.loomloop.benchmarks.harness.Workload;
import dev.loomloop.benchmarks.runtimes.Carrier;
import dev.loomloop.benchmarks.runtimes.OnLoomloop;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Each way across the bridge. The peers confine the same work to {@code Schedulers.single()} or a serial dispatcher. */
public final class ReactorSuite implements Suite {
    static final String REACTOR = "Reactor";
    private static final String KOTLIN = "Kotlin";

    private static final int IN_FLIGHT = 256;

    @Override
    public List<Workload> workloads() {
        return List.of(
                monos(
                                "mono-round-trip",
                                "subscribe to a Mono that runs on the loop, and block for its value",
                                1_000,
                                ReactorSuite::inTurn)
                        .targets(faster(2, REACTOR)),
                monos(
                                "mono-latency",
                                "the same, spinning for the value, so that no caller has to be woken",
                                1_000,
                                ReactorSuite::spinning)
                        .targets(faster(2, REACTOR)),
                monos(
                                "mono-concurrent",
                                "the same through `flatMap`, 256 in flight; the floors only start a virtual thread for each",
                                10_000,
                                ReactorSuite::atOnce)
                        .peer(Peers.FLOOR, _ -> {
                            ThreadRelay relay = new ThreadRelay();
                            return atOnce(() -> relay.mono(() -> 1));
                        })
                        .peer(Peers.CARRIED_FLOOR, _ -> atOnceOn(new Carrier())),
                new Workload(
                                "flux-items",
                                "one item of a `flux` with unbounded demand, beside `range` and `publishOn`;"
                                        + " the floor only makes the checks of `emit`",
                                200_000)
                        .loomloop(onLoop(loop -> counted(n -> numbers(loop, n))))
                        .peer(REACTOR, _ -> counted(n -> Flux.range(0, n).publishOn(Schedulers.single())))
                        .peer(KOTLIN, _ -> counted(new Coroutines()::numbers))
                        .peer(Peers.FLOOR, _ -> counted(CheckedRange::new))
                        .targets(faster(1, REACTOR)),
                new Workload("flux-mixed", "the same, with four classes of subscriber in turn", 200_000)
                        .loomloop(onLoop(loop -> mixed(n -> numbers(loop, n))))
                        .peer(REACTOR, _ -> mixed(n -> Flux.range(0, n).publishOn(Schedulers.single()))),
                new Workload("flux-across", "an item read on another thread that asks for 256 at a time", 100_000)
                        .loomloop(onLoop(loop -> across(n -> numbers(loop, n))))
                        .peer(
                                REACTOR,
                                _ -> across(n -> Flux.range(0, n)
                                        .publishOn(Schedulers.single())
                                        .hide()))
                        .peer(KOTLIN, _ -> across(new Coroutines()::numbers))
                        .targets(faster(1, REACTOR)),
                awaits("await-mono", "`awaitMono` of a synchronous Mono, beside `concatMap`", 100_000, false),
                awaits("await-mono-across", "the same for a Mono that completes on another thread", 1_000, true),
                new Workload("publisher-items", "one item of a `for` loop over a Flux, beside `toIterable`", 200_000)
                        .loomloop(OnLoomloop.body(n -> count(toStream(Flux.range(0, n)))))
                        .peer(REACTOR, _ -> n -> count(Flux.range(0, n).toIterable())),
                schedulers("scheduler-tasks", "a task scheduled from another thread", 50_000, ReactorSuite::tasks)
                        .targets(faster(2, REACTOR)),
                schedulers(
                        "scheduler-timers",
                        "a delayed task scheduled and disposed of, as by `timeout`",
                        20_000,
                        ReactorSuite::timers));
    }

    @Override
    public List<Probe> probes() {
        return List.of(Crowds.probe(), HttpLoad.probe());
    }

    private static Subject onLoop(Function<Loop, Batch> batch) {
        return resources -> batch.apply(OnLoomloop.start(resources));
    }

    private static Workload monos(
            String name, String description, int size, Function<Supplier<Mono<Integer>>, Batch> shape) {
        return new Workload(name, description, size)
                .loomloop(onLoop(loop -> shape.apply(() -> mono(loop, () -> 1))))
                .peer(REACTOR, _ -> shape.apply(() -> Mono.fromCallable(() -> 1).subscribeOn(Schedulers.single())))
                .peer(KOTLIN, _ -> shape.apply(new Coroutines()::one));
    }

    private static Batch inTurn(Supplier<Mono<Integer>> one) {
        return n -> {
            int sum = 0;
            for (int i = 0; i < n; i++) {
                sum += requireNonNull(one.get().block());
            }
            return sum;
        };
    }

    private static Batch spinning(Supplier<Mono<Integer>> one) {
        return n -> {
            AtomicInteger sum = new AtomicInteger();
            for (int i = 0; i < n; i++) {
                one.get().subscribe(sum::addAndGet, _ -> sum.set(-1));
                while (sum.get() == i) {
                    Thread.onSpinWait();
                }
            }
            return sum.get();
        };
    }

    private static Batch atOnce(Supplier<Mono<Integer>> one) {
        return counted(n -> merged(n, one));
    }

    /** Only {@code flatMap} and a new thread for each Mono. */
    private static Batch atOnceOn(Carrier carrier) {
        return n -> {
            merged(n, () -> Mono.create(sink -> carrier.start(() -> sink.success(1))))
                    .subscribe(_ -> carrier.complete());
            return carrier.run();
        };
    }

    private static Flux<Integer> merged(int count, Supplier<Mono<Integer>> one) {
        return Flux.range(0, count).flatMap(_ -> one.get(), IN_FLIGHT);
    }

    private static Flux<Integer> numbers(Loop loop, int count) {
        return flux(loop, out -> {
            for (int i = 0; i < count; i++) {
                out.emit(i);
            }
        });
    }

    /** The filter reads each item, and {@code hide} keeps Reactor from fusing it with the source. */
    private static Batch counted(IntFunction<Flux<Integer>> items) {
        return n -> requireNonNull(
                        items.apply(n).hide().filter(item -> item >= 0).count().block())
                .intValue();
    }

    /** HotSpot inlines a call that has seen one or two classes, as {@code onNext} never has in an application. */
    private static Batch mixed(IntFunction<Flux<Integer>> items) {
        List<UnaryOperator<Flux<Integer>>> operators = List.of(
                source -> source.map(item -> item),
                source -> source.doOnNext(_ -> {}),
                source -> source.takeWhile(item -> item >= 0),
                Flux::hide);
        return n -> {
            int count = 0;
            for (UnaryOperator<Flux<Integer>> operator : operators) {
                count += counted(part -> operator.apply(items.apply(part))).run(n / operators.size());
            }
            return count;
        };
    }

    private static Batch across(IntFunction<Flux<Integer>> items) {
        return counted(n -> items.apply(n).publishOn(Schedulers.parallel()));
    }

    private static int count(Iterable<Integer> items) {
        int count = 0;
        for (int item : items) {
            count += item >= 0 ? 1 : 0;
        }
        return count;
    }

    private static Workload awaits(String name, String description, int size, boolean across) {
        Supplier<Mono<Integer>> one = () -> across
                ? Mono.fromCallable(() -> 1).subscribeOn(Schedulers.parallel())
                : Mono.just(0).map(zero -> zero + 1);
        Supplier<Mono<Integer>> andBack = () -> across ? one.get().publishOn(Schedulers.single()) : one.get();
        return new Workload(name, description, size)
                .loomloop(OnLoomloop.body(n -> {
                    int sum = 0;
                    for (int i = 0; i < n; i++) {
                        sum += requireNonNull(awaitMono(one.get()));
                    }
                    return sum;
                }))
                .peer(REACTOR, _ -> counted(n -> Flux.range(0, n).concatMap(_ -> andBack.get())))
                .peer(KOTLIN, _ -> {
                    Coroutines coroutines = new Coroutines();
                    return n -> requireNonNull(coroutines.awaitEach(n, one).block());
                });
    }

    private static Workload schedulers(String name, String description, int size, Function<Scheduler, Batch> shape) {
        return new Workload(name, description, size)
                .loomloop(onLoop(loop -> shape.apply(scheduler(loop))))
                .peer(REACTOR, _ -> shape.apply(Schedulers.single()));
    }

    private static Batch tasks(Scheduler scheduler) {
        return n -> {
            int[] ran = {0};
            for (int i = 0; i < n; i++) {
                scheduler.schedule(() -> ran[0]++);
            }
            return CompletableFuture.supplyAsync(() -> ran[0], scheduler::schedule)
                    .get();
        };
    }

    private static Batch timers(Scheduler scheduler) {
        return n -> {
            int disposed = 0;
            for (int i = 0; i < n; i++) {
                Disposable task = scheduler.schedule(() -> {}, 1, TimeUnit.MINUTES);
                task.dispose();
                disposed += task.isDisposed() ? 1 : 0;
            }
            CompletableFuture.runAsync(() -> {}, scheduler::schedule).get();
            return disposed;
        };
    }
}
