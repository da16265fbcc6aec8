package dev.loomloop.api.spi;

import dev.loomloop.api.AsyncLocal;
import dev.loomloop.api.Body;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of all {@link AsyncLocal}s at one point. Immutable; null stands for none. */
@SuppressWarnings("ReferenceEquality") // Keys are compared by identity.
public final class Context {
    /** The context of a thread that is not a loop's. A structured task scope's forks inherit it. */
    private static final ScopedValue<@Nullable Context> OFF_LOOP = ScopedValue.newInstance();

    /**
     * Spares programs that use no context the look-up. Unordered on purpose: a thread can only be inside a context
     * that was made before, in happens-before order.
     */
    private static boolean everUsed;

    /** Keys and values in turn. Programs have few locals, and a flat copy keeps no replaced value reachable. */
    private final Object[] entries;

    private Context(Object[] entries) {
        this.entries = entries;
    }

    /** False while no thread can be inside a context. Safe from any thread. */
    public static boolean isInUse() {
        return everUsed;
    }

    /** The caller's context. Safe from any thread. */
    public static @Nullable Context current() {
        if (!everUsed) {
            return null;
        }
        Fiber fiber = Fiber.current();
        if (fiber != null) {
            return fiber.context();
        }
        return OFF_LOOP.isBound() ? OFF_LOOP.get() : null;
    }

    /** A copy of the base with one key changed, or removed if the value is null. */
    public static @Nullable Context with(@Nullable Context base, Object key, @Nullable Object value) {
        everUsed = true;
        Object[] old = base == null ? new Object[0] : base.entries;
        Object[] entries = new Object[old.length + 2];
        int size = 0;
        for (int i = 0; i < old.length; i += 2) {
            if (old[i] != key) {
                entries[size++] = old[i];
                entries[size++] = old[i + 1];
            }
        }
        if (value != null) {
            entries[size++] = key;
            entries[size++] = value;
        }
        return size == 0 ? null : new Context(size == entries.length ? entries : Arrays.copyOf(entries, size));
    }

    /** Runs the block in the given context. Safe from any thread. */
    public static <T extends @Nullable Object, X extends Exception> T call(@Nullable Context context, Body<T, X> block)
            throws X {
        Fiber fiber = Fiber.current();
        if (fiber == null) {
            return ScopedValue.where(OFF_LOOP, context).call(block::call);
        }
        Context outer = fiber.context();
        fiber.setContext(context);
        try {
            return block.call();
        } finally {
            fiber.setContext(outer);
        }
    }

    /** The value for a key, compared by identity, or null. */
    public @Nullable Object get(Object key) {
        for (int i = 0; i < entries.length; i += 2) {
            if (entries[i] == key) {
                return entries[i + 1];
            }
        }
        return null;
    }
}
