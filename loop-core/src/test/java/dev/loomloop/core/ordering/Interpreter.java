package dev.loomloop.core.ordering;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.nextTick;
import static dev.loomloop.api.Async.queueMicrotask;
import static dev.loomloop.api.Async.setImmediate;
import static dev.loomloop.api.Async.setInterval;
import static dev.loomloop.api.Async.setTimeout;
import static java.util.stream.Collectors.joining;

import dev.loomloop.api.AggregateException;
import dev.loomloop.api.Deferred;
import dev.loomloop.api.Handle;
import dev.loomloop.api.Promise;
import dev.loomloop.api.Settled;
import dev.loomloop.api.TimerHandle;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/** The twin of src/test/node/interpret.cjs. An operation is an array: its name, then its arguments. */
final class Interpreter {
    private final VirtualClock clock = new VirtualClock();
    private final List<String> trace = new ArrayList<>();
    private final Map<String, Handle> handles = new HashMap<>();
    private final Map<Integer, Deferred<String>> deferreds = new HashMap<>();
    private final Set<String> refreshesDone = new HashSet<>();

    private static final class Failure extends RuntimeException {
        Failure(String label) {
            super(label, null, false, false);
        }
    }

    private Interpreter() {}

    static List<String> traceOf(JsonNode program) {
        var interpreter = new Interpreter();
        EventLoop.builder()
                .clock(interpreter.clock)
                .onUnhandledRejection(reason -> interpreter.log("unhandled:" + show(reason)))
                .onRejectionHandled(_ -> interpreter.log("handled"))
                .run(() -> interpreter.run(program));
        return interpreter.trace;
    }

    private void run(JsonNode block) {
        block.forEach(this::execute);
    }

    private void execute(JsonNode op) {
        switch (text(op, 0)) {
            case "log" -> log(text(op, 1));
            case "busy" -> clock.advance(Duration.ofMillis(number(op, 1)));
            case "nextTick" -> nextTick(() -> run(op.get(1)));
            case "microtask" -> queueMicrotask(() -> run(op.get(1)));
            case "immediate" -> handles.put(text(op, 1), setImmediate(() -> run(op.get(2))));
            case "timeout" -> handles.put(text(op, 1), setTimeout(() -> run(op.get(3)), number(op, 2)));
            case "interval" -> handles.put(text(op, 1), new Interval(number(op, 2), number(op, 3), op.get(4)).timer);
            case "cancel" -> handle(op).ifPresent(Handle::cancel);
            case "unref" -> handle(op).ifPresent(Handle::unref);
            case "ref" -> handle(op).ifPresent(Handle::ref);
            case "refresh" -> {
                if (refreshesDone.add(text(op, 2))) {
                    handle(op).ifPresent(timer -> ((TimerHandle) timer).refresh());
                }
            }
            case "resolve" -> deferred(op).resolve(text(op, 2));
            case "reject" -> deferred(op).reject(new Failure(text(op, 2)));
            case "start" -> evaluate(op.get(1));
            case "await" -> logAwaited(text(op, 2), evaluate(op.get(1)));
            default -> throw new IllegalArgumentException("Unknown statement " + op);
        }
    }

    private Promise<String> evaluate(JsonNode op) {
        return switch (text(op, 0)) {
            case "resolved" -> Promise.resolve(text(op, 1));
            case "rejected" -> Promise.reject(new Failure(text(op, 1)));
            case "deferred" -> deferred(op).promise();
            case "delay" -> {
                Deferred<String> delayed = Promise.withResolvers();
                setTimeout(() -> delayed.resolve(text(op, 2)), number(op, 1));
                yield delayed.promise();
            }
            case "follow" -> {
                Deferred<String> follower = Promise.withResolvers();
                follower.follow(evaluate(op.get(1)));
                yield follower.promise();
            }
            case "then" ->
                follows(op)
                        ? evaluate(op.get(1))
                                .thenCompose(value -> evaluate(react(op, value).get(1)))
                        : evaluate(op.get(1)).then(value -> finish(react(op, value)));
            case "catch" ->
                follows(op)
                        ? evaluate(op.get(1))
                                .recoverWith(e -> evaluate(react(op, show(e)).get(1)))
                        : evaluate(op.get(1)).recover(e -> finish(react(op, show(e))));
            case "finally" -> evaluate(op.get(1)).andFinally(() -> finish(react(op, "")));
            case "all" -> Promise.all(sources(op)).then(Interpreter::showAll);
            case "allSettled" -> Promise.allSettled(sources(op)).then(Interpreter::showAll);
            case "race" -> Promise.race(sources(op));
            case "any" -> Promise.any(sources(op));
            case "async" ->
                async(() -> {
                    run(op.get(1));
                    return finish(op.get(2));
                });
            default -> throw new IllegalArgumentException("Unknown expression " + op);
        };
    }

    private final class Interval {
        final TimerHandle timer;
        int beatsLeft;

        Interval(int millis, int beats, JsonNode block) {
            beatsLeft = beats;
            timer = setInterval(() -> beat(block), millis);
        }

        void beat(JsonNode block) {
            if (--beatsLeft == 0) {
                timer.cancel();
            }
            run(block);
        }
    }

    /** Logs and runs a reaction, {@code [name, source, label, block, outcome]}, and returns its outcome. */
    private JsonNode react(JsonNode reaction, String input) {
        log(text(reaction, 2) + ":" + input);
        run(reaction.get(3));
        return reaction.get(4);
    }

    private static boolean follows(JsonNode reaction) {
        return text(reaction.get(4), 0).equals("follow");
    }

    private static String finish(JsonNode outcome) {
        if (text(outcome, 0).equals("throw")) {
            throw new Failure(text(outcome, 1));
        }
        return text(outcome, 1);
    }

    private void logAwaited(String label, Promise<String> promise) {
        try {
            log(label + ":" + await(promise));
        } catch (Failure | AggregateException e) {
            log(label + ":" + show(e));
        }
    }

    private List<Promise<String>> sources(JsonNode op) {
        return op.get(1).valueStream().map(this::evaluate).toList();
    }

    private Optional<Handle> handle(JsonNode op) {
        return Optional.ofNullable(handles.get(text(op, 1)));
    }

    private Deferred<String> deferred(JsonNode op) {
        return deferreds.computeIfAbsent(number(op, 1), _ -> Promise.withResolvers());
    }

    private void log(String text) {
        trace.add(text + "@" + clock.elapsed().toMillis());
    }

    private static String show(Object value) {
        return switch (value) {
            case AggregateException any -> "!any" + showAll(any.errors());
            case Failure failure -> "!" + failure.getMessage();
            case Settled.Fulfilled<?> fulfilled -> show(fulfilled.value());
            case Settled.Rejected<?> rejected -> show(rejected.reason());
            default -> value.toString();
        };
    }

    private static String showAll(List<?> values) {
        return values.stream().map(Interpreter::show).collect(joining(",", "(", ")"));
    }

    private static String text(JsonNode op, int index) {
        return op.get(index).asString();
    }

    private static int number(JsonNode op, int index) {
        return op.get(index).asInt();
    }
}
