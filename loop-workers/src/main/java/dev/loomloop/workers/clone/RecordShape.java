package dev.loomloop.workers.clone;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import org.jspecify.annotations.Nullable;

/** A record that may have mutable parts: read through its accessors, and made by its canonical constructor. */
final class RecordShape extends Shape.Assembled {
    private final String[] names;

    /** From the record to an array of its components. */
    private final MethodHandle reader;

    /** The reverse. */
    private final MethodHandle constructor;

    private RecordShape(Class<?> type) throws ReflectiveOperationException {
        RecordComponent[] components = type.getRecordComponents();
        int count = components.length;
        names = new String[count];
        Class<?>[] types = new Class<?>[count];
        MethodHandle[] accessors = new MethodHandle[count];
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        for (int i = 0; i < count; i++) {
            Method accessor = components[i].getAccessor();
            accessor.setAccessible(true);
            names[i] = components[i].getName();
            types[i] = components[i].getType();
            accessors[i] = lookup.unreflect(accessor).asType(methodType(Object.class, Object.class));
        }
        MethodHandle collector = MethodHandles.identity(Object[].class).asCollector(Object[].class, count);
        reader = MethodHandles.permuteArguments(
                MethodHandles.filterArguments(collector, 0, accessors),
                methodType(Object[].class, Object.class),
                new int[count]);
        Constructor<?> canonical = type.getDeclaredConstructor(types);
        canonical.setAccessible(true);
        constructor = lookup.unreflectConstructor(canonical)
                .asFixedArity()
                .asSpreader(Object[].class, count)
                .asType(methodType(Object.class, Object[].class));
    }

    static Shape of(Class<?> type) {
        try {
            return new RecordShape(type);
        } catch (ReflectiveOperationException | InaccessibleObjectException e) {
            return new Refused("the record " + type.getName() + " is not accessible. Make it public in an exported"
                    + " package, or add \"opens " + type.getPackageName()
                    + " to dev.loomloop.workers\" to its module.");
        }
    }

    @Override
    @Nullable
    Object[] parts(Object source) throws Throwable {
        return (Object[]) reader.invokeExact(source);
    }

    @Override
    Object assemble(Object source, @Nullable Object[] parts, boolean changed) throws Throwable {
        return changed ? (Object) constructor.invokeExact(parts) : source;
    }

    @Override
    String step(Object source, int index) {
        return "." + names[index];
    }
}
