package dev.loomloop.workers.clone;

import static java.util.Objects.requireNonNull;

import dev.loomloop.api.Registration;
import dev.loomloop.workers.Shareable;
import dev.loomloop.workers.Transferable;
import dev.loomloop.workers.memory.ArrayBuffer;
import dev.loomloop.workers.memory.ArrayBufferLike;
import dev.loomloop.workers.memory.TypedArray;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Decides, once per class, how it is cloned. Safe from any thread. */
@SuppressWarnings("ReferenceEquality") // Cloning is about identity.
public final class Shapes extends ClassValue<Shape> {
    private static final class Rule {
        final Class<?> type;
        final Shape shape;

        Rule(Class<?> type, Shape shape) {
            this.type = type;
            this.shape = shape;
        }
    }

    /** Replaced, under the class's monitor, when the rules change: one rule can alter the decision for any record. */
    private static volatile Shapes current = new Shapes(List.of());

    /** Newest first. */
    private final List<Rule> rules;

    // The values that fill most messages are told apart without a look-up.
    private final boolean sharesCommonValues;
    private final Shape ofArrayList;

    private Shapes(List<Rule> rules) {
        this.rules = rules;
        sharesCommonValues = isUnruled(String.class)
                && isUnruled(Integer.class)
                && isUnruled(Long.class)
                && isUnruled(Double.class)
                && isUnruled(Boolean.class);
        ofArrayList = computeValue(ArrayList.class);
    }

    static Shapes current() {
        return current;
    }

    public static Registration share(Class<?> type) {
        return add(new Rule(type, Shape.SHARED));
    }

    public static <T> Registration register(Class<T> type, UnaryOperator<T> cloner) {
        return add(new Rule(type, Shape.Leaf.of(cloner)));
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // The state comes back as the function gave it.
    public static <T, S> Registration register(
            Class<T> type, Function<? super T, ? extends S> toState, Function<? super S, ? extends T> fromState) {
        return add(new Rule(
                type, new Shape.Wrapper<T>(type, "", false, toState, (_, state) -> fromState.apply((S) state))));
    }

    private static synchronized Registration add(Rule rule) {
        List<Rule> rules = new ArrayList<>(current.rules);
        rules.addFirst(rule);
        current = new Shapes(rules);
        return () -> drop(rule);
    }

    private static synchronized void drop(Rule rule) {
        List<Rule> rules = new ArrayList<>(current.rules);
        if (rules.remove(rule)) {
            current = new Shapes(rules);
        }
    }

    Shape of(Object value) {
        if (value.getClass() == ArrayList.class) {
            return ofArrayList;
        }
        boolean common = value instanceof String
                || value instanceof Integer
                || value instanceof Long
                || value instanceof Double
                || value instanceof Boolean;
        return common && sharesCommonValues ? Shape.SHARED : get(value.getClass());
    }

    @Override
    protected Shape computeValue(Class<?> type) {
        Shape shape = byRule(type);
        if (shape != null) {
            return shape;
        }
        if (isImmutable(type)) {
            return Shape.SHARED;
        }
        if (type.isArray() && isImmutable(type.componentType())) {
            return Shape.Leaf.of(JdkShapes::copyFlat);
        }
        if (type == ArrayBuffer.class) {
            return Shape.Leaf.<ArrayBuffer>of(buffer -> buffer.slice(0, buffer.byteLength()));
        }
        if (TypedArray.class.isAssignableFrom(type)) {
            return new Shape.Wrapper<>(
                    TypedArray.class,
                    ".buffer",
                    true,
                    TypedArray::buffer,
                    (view, buffer) -> view.over((ArrayBufferLike) requireNonNull(buffer)));
        }
        if (Transferable.class.isAssignableFrom(type)) {
            return new Shape.Refused("a " + type.getSimpleName() + " can only be moved. Add it to the transfer list.");
        }
        shape = type.isRecord() ? RecordShape.of(type, this::isImmutable) : JdkShapes.of(type);
        return shape != null ? shape : new Shape.Refused(problemWith(type));
    }

    private static String problemWith(Class<?> type) {
        if (type.isHidden()) {
            return "a lambda or method reference is code, which may have captured anything.";
        }
        return type.getName() + " is not known to be immutable, and is no record, array or plain JDK collection. Send"
                + " one of those, give it a cloner with StructuredClone.register, or mark it as Shareable.";
    }

    private boolean isUnruled(Class<?> type) {
        return byRule(type) == null;
    }

    private @Nullable Shape byRule(Class<?> type) {
        Shape inherited = null;
        for (Rule rule : rules) {
            if (rule.type == type) {
                return rule.shape;
            }
            if (inherited == null && rule.type.isAssignableFrom(type)) {
                inherited = rule.shape;
            }
        }
        return inherited;
    }

    /** Whether every value of the declared type can be shared. */
    private boolean isImmutable(Class<?> type) {
        return isImmutable(type, new HashSet<>());
    }

    /** A type that leads back to itself adds no doubt. */
    private boolean isImmutable(Class<?> type, Set<Class<?>> seen) {
        Shape ruled = byRule(type);
        if (ruled != null) {
            return ruled == Shape.SHARED;
        }
        if (Shareable.class.isAssignableFrom(type) || JdkShapes.isImmutable(type) || !seen.add(type)) {
            return true;
        }
        List<Class<?>> parts = new ArrayList<>();
        if (type.isRecord() && !Transferable.class.isAssignableFrom(type)) {
            for (RecordComponent component : type.getRecordComponents()) {
                parts.add(component.getType());
            }
        } else if (type.isSealed() && Modifier.isAbstract(type.getModifiers())) {
            parts.addAll(List.of(requireNonNull(type.getPermittedSubclasses())));
        } else {
            return false;
        }
        for (Class<?> part : parts) {
            if (!isImmutable(part, seen)) {
                return false;
            }
        }
        return true;
    }
}
