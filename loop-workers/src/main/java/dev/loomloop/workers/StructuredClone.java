package dev.loomloop.workers;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Registration;
import dev.loomloop.workers.clone.Cloner;
import dev.loomloop.workers.clone.Shapes;
import dev.loomloop.workers.clone.Shipment;
import dev.loomloop.workers.port.Endpoint;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The copying that every message undergoes. Safe from any thread.
 *
 * <p>Immutable values pass by reference: strings, boxes, enums, {@code java.time}, records of such, and
 * {@link Shareable} types. So do exceptions. Arrays, the JDK's collections and maps, and records with mutable parts are
 * copied deeply, to any depth, keeping cycles, shared identity and iteration order. Anything else is refused.
 *
 * <p>A rule holds for the type and its subtypes, in the whole JVM, until its registration is closed. A class's own rule
 * comes first, and then the newest.
 */
public final class StructuredClone {
    private StructuredClone() {}

    /**
     * What a receiver of the value would get.
     *
     * @param transfer what to move instead of copying
     * @throws DataCloneException if any part cannot be cloned, and then nothing is detached
     */
    @SuppressWarnings({"unchecked", "NullAway"}) // Null only if the value is.
    public static <T extends @Nullable Object> T copy(T value, Transferable... transfer) {
        if (transfer.length == 0) {
            return (T) Cloner.copy(value);
        }
        Shipment shipment = Shipment.pack(value, Arrays.asList(transfer));
        shipment.commit();
        shipment.ports().forEach(Endpoint::settleHere);
        return (T) shipment.message();
    }

    /** Passes an immutable or thread-safe type by reference, as if it were {@link Shareable}. */
    public static Registration share(Class<?> type) {
        return Shapes.share(requireNonNull(type, "type"));
    }

    /** Copies a type with the given function, which runs on the sender's thread and must copy deeply. */
    public static <T> Registration register(Class<T> type, UnaryOperator<T> cloner) {
        return Shapes.register(requireNonNull(type, "type"), requireNonNull(cloner, "cloner"));
    }

    /**
     * Copies a type by way of its state, such as a record of its fields. The state is cloned like any other part of the
     * message, so it keeps shared identity and may hold what is transferred. Both functions run on the sender's thread.
     */
    public static <T, S> Registration register(
            Class<T> type, Function<? super T, ? extends S> toState, Function<? super S, ? extends T> fromState) {
        return Shapes.<T, S>register(
                requireNonNull(type, "type"),
                requireNonNull(toState, "toState"),
                requireNonNull(fromState, "fromState"));
    }
}
