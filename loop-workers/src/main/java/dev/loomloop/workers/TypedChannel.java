package dev.loomloop.workers;

import org.jspecify.annotations.Nullable;

/**
 * A {@link MessageChannel} whose messages need no casts. Safe from any thread.
 *
 * @param <A> what the first port sends
 * @param <B> what the second port sends
 */
@SuppressWarnings("unchecked") // The types are the compiler's business only.
public final class TypedChannel<A extends @Nullable Object, B extends @Nullable Object> {
    private final MessageChannel channel;

    /** See {@link MessageChannel#MessageChannel()}. */
    public TypedChannel() {
        channel = new MessageChannel();
    }

    /** See {@link MessageChannel#MessageChannel(int)}. */
    public TypedChannel(int capacity) {
        channel = new MessageChannel(capacity);
    }

    /** One end. */
    public TypedPort<A, B> port1() {
        return (TypedPort<A, B>) (TypedPort<?, ?>) channel.port1();
    }

    /** The other end. */
    public TypedPort<B, A> port2() {
        return (TypedPort<B, A>) (TypedPort<?, ?>) channel.port2();
    }
}
