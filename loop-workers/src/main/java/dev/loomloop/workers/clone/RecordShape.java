package dev.loomloop.workers.clone;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A record that may have mutable components: read through its accessors, and made by its canonical constructor. Only
 * those components are its parts. The others go straight from accessor to constructor, unboxed.
 */
final class RecordShape extends Shape.Assembled {
    private final List<String> partNames = new ArrayList<>();

    /** From the record to an array of its parts. */
    private final MethodHandle reader;

    /** From the record and an array of parts to a new record. */
    private final MethodHandle maker;

    /** From a descent, its mark and the record to its copy. In one handle, the array of parts is compiled away. */
    private final MethodHandle copier;

    private RecordShape(Class<?> type, Predicate<Class<?>> immutable) throws ReflectiveOperationException {
        RecordComponent[] components = type.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        MethodHandle[] arguments = new MethodHandle[components.length];
        // For each argument, whether it comes from the source (0) or from the parts (1).
        int[] origins = new int[components.length];
        List<MethodHandle> partAccessors = new ArrayList<>();
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            if (immutable.test(types[i])) {
                arguments[i] = accessor(components[i], types[i]);
            } else {
                origins[i] = 1;
                arguments[i] = element(partNames.size(), types[i]);
                partNames.add(components[i].getName());
                partAccessors.add(accessor(components[i], Object.class));
            }
        }
        MethodHandle collector = MethodHandles.identity(Object[].class).asCollector(Object[].class, partNames.size());
        reader = MethodHandles.permuteArguments(
                MethodHandles.filterArguments(collector, 0, partAccessors.toArray(MethodHandle[]::new)),
                methodType(Object[].class, Object.class),
                new int[partNames.size()]);
        maker = MethodHandles.permuteArguments(
                MethodHandles.filterArguments(constructor(type, types), 0, arguments),
                methodType(Object.class, Object.class, Object[].class),
                origins);
        copier = copier(reader, maker, partNames.size());
    }

    /** Reads the parts, has the descent replace each, and makes a new record if any of them has changed. */
    private static MethodHandle copier(MethodHandle reader, MethodHandle maker, int parts)
            throws ReflectiveOperationException {
        Lookup lookup = MethodHandles.lookup();
        MethodHandle changed =
                lookup.findVirtual(Descent.class, "hasReplacedSince", methodType(boolean.class, int.class));
        MethodHandle replace =
                lookup.findVirtual(Descent.class, "replace", methodType(void.class, Object[].class, int.class));
        // Until the last line, each step takes the descent, the mark, the parts and the record.
        MethodType step = methodType(Object.class, Descent.class, int.class, Object[].class, Object.class);
        MethodHandle steps = MethodHandles.guardWithTest(
                changed,
                MethodHandles.permuteArguments(maker, step, 3, 2),
                MethodHandles.permuteArguments(MethodHandles.identity(Object.class), step, 3));
        for (int i = parts - 1; i >= 0; i--) {
            MethodHandle replaceOne = MethodHandles.insertArguments(replace, 2, i);
            steps = MethodHandles.foldArguments(steps, MethodHandles.dropArguments(replaceOne, 1, int.class));
        }
        return MethodHandles.foldArguments(steps, 2, reader);
    }

    /** @param immutable tells the declared types all of whose values can be shared */
    static Shape of(Class<?> type, Predicate<Class<?>> immutable) {
        try {
            return new RecordShape(type, immutable);
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            return new Refused("the record " + type.getName() + " is not accessible. Make it public in an exported"
                    + " package, or add \"opens " + type.getPackageName()
                    + " to dev.loomloop.workers\" to its module.");
        }
    }

    private static MethodHandle accessor(RecordComponent component, Class<?> as) throws IllegalAccessException {
        Method accessor = component.getAccessor();
        accessor.setAccessible(true);
        return MethodHandles.lookup().unreflect(accessor).asType(methodType(as, Object.class));
    }

    private static MethodHandle element(int index, Class<?> as) {
        return MethodHandles.insertArguments(MethodHandles.arrayElementGetter(Object[].class), 1, index)
                .asType(methodType(as, Object[].class));
    }

    private static MethodHandle constructor(Class<?> type, Class<?>[] types) throws ReflectiveOperationException {
        Constructor<?> canonical = type.getDeclaredConstructor(types);
        canonical.setAccessible(true);
        return MethodHandles.lookup()
                .unreflectConstructor(canonical)
                .asFixedArity()
                .asType(methodType(Object.class, types));
    }

    @Override
    @Nullable
    Object[] parts(Object source) throws Throwable {
        return (Object[]) reader.invokeExact(source);
    }

    @Override
    Object assemble(Object source, @Nullable Object[] parts, boolean changed) throws Throwable {
        return changed ? (Object) maker.invokeExact(source, parts) : source;
    }

    @Override
    Object copy(Object source, Descent descent) throws Throwable {
        return (Object) copier.invokeExact(descent, descent.mark(), source);
    }

    @Override
    String step(Object source, int index) {
        return "." + partNames.get(index);
    }
}
