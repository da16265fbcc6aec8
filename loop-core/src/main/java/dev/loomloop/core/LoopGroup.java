package dev.loomloop.core;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Loop;
import dev.loomloop.api.spi.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Several loops that share the work, like Node's cluster. Sending each key to its own loop shards state without locks.
 * Every method is safe from any thread.
 */
public final class LoopGroup implements AutoCloseable {
    /** 2^64 over the golden ratio. Multiplying by it spreads keys that differ by a multiple of the group's size. */
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final List<EventLoop> loops;
    private final AtomicLong turn = new AtomicLong();

    private LoopGroup(List<EventLoop> loops) {
        this.loops = List.copyOf(loops);
    }

    /** Starts one loop for each core. They live until the group is closed. */
    public static LoopGroup start() {
        return start(Runtime.getRuntime().availableProcessors());
    }

    /**
     * Starts so many loops.
     *
     * @throws IllegalArgumentException if that is less than 1
     */
    public static LoopGroup start(int size) {
        return start(size, _ -> EventLoop.builder());
    }

    /** {@link #start(int)} with settings for each index. If one loop cannot start, the earlier ones are closed. */
    public static LoopGroup start(int size, IntFunction<EventLoop.Builder> settings) {
        if (size < 1) {
            throw new IllegalArgumentException("A group needs at least 1 loop: " + size);
        }
        requireNonNull(settings, "settings");
        List<EventLoop> started = new ArrayList<>();
        try {
            for (int i = 0; i < size; i++) {
                started.add(settings.apply(i).start());
            }
        } catch (RuntimeException | Error error) {
            new LoopGroup(started).close();
            throw error;
        }
        return new LoopGroup(started);
    }

    /** The loops, in the order of their indices. */
    public List<EventLoop> loops() {
        return loops;
    }

    /** Each loop in turn. */
    public EventLoop next() {
        return loops.get(Math.floorMod(turn.getAndIncrement(), loops.size()));
    }

    /** The loop that owns the key. It is the same for all keys with the same {@code hashCode}. */
    public EventLoop forKey(Object key) {
        long spread = requireNonNull(key, "key").hashCode() * SPREAD;
        return loops.get((int) Math.unsignedMultiplyHigh(spread, loops.size()));
    }

    /**
     * Makes one piece of state for each loop, now and on the calling thread. The result gives the calling loop's piece,
     * and throws {@link IllegalStateException} anywhere else, so no piece is ever shared.
     */
    public <S> Supplier<S> shards(Supplier<? extends S> create) {
        requireNonNull(create, "create");
        List<S> shards = loops.stream()
                .<S>map(_ -> requireNonNull(create.get(), "The shard is null"))
                .toList();
        return () -> {
            int index = currentIndex();
            if (index < 0) {
                throw new IllegalStateException(
                        "A shard belongs to a loop of " + this + " and cannot be used from" + " thread "
                                + Thread.currentThread() + ". Get there with group.forKey(key).submit(() -> ...).");
            }
            return shards.get(index);
        };
    }

    /**
     * {@linkplain Loop#submit(Callable) Submits} the body to every loop, to gather from all shards. The futures are in
     * the order of the loops.
     *
     * @throws RejectedExecutionException if a loop refuses, after cancelling the bodies given to earlier ones
     */
    public <T extends @Nullable Object> List<CompletableFuture<T>> submitToEach(Callable<T> body) {
        List<CompletableFuture<T>> results = new ArrayList<>();
        try {
            loops.forEach(loop -> results.add(loop.submit(body)));
        } catch (RejectedExecutionException refused) {
            results.forEach(result -> result.cancel(true));
            throw refused;
        }
        return List.copyOf(results);
    }

    /**
     * {@linkplain EventLoop#close Closes} all the loops at once, and waits for them, except when called on one of them.
     */
    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Unlike the future, close also deals with a loop that is stuck.
    public void close() {
        loops.forEach(EventLoop::closeAsync);
        if (currentIndex() < 0) {
            loops.forEach(EventLoop::close);
        }
    }

    private int currentIndex() {
        Engine engine = Engine.currentOrNull();
        return engine == null ? -1 : loops.indexOf(engine.loop());
    }

    @Override
    public String toString() {
        return "LoopGroup" + loops;
    }
}
