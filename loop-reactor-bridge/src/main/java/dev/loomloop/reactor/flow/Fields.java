package dev.loomloop.reactor.flow;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/** Atomic access to a field, for objects too short-lived to afford an atomic of their own. */
public final class Fields {
    private Fields() {}

    /** For a static initialiser: a field of the class that made the lookup. */
    public static VarHandle handle(MethodHandles.Lookup owner, String name, Class<?> type) {
        try {
            return owner.findVarHandle(owner.lookupClass(), name, type);
        } catch (ReflectiveOperationException e) {
            throw new ExceptionInInitializerError(e);
        }
    }
}
