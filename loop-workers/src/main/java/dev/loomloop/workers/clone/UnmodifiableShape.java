package dev.loomloop.workers.clone;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What {@code List.of}, {@code Set.of} and {@code Map.of} give: shared if all its parts are, and else made anew. */
final class UnmodifiableShape extends Shape.Assembled {
    @Override
    @Nullable
    Object[] parts(Object source) {
        return source instanceof Map<?, ?> map ? MapShape.keysAndValues(map) : ((Collection<?>) source).toArray();
    }

    @Override
    Object assemble(Object source, @Nullable Object[] parts, boolean changed) {
        if (!changed) {
            return source;
        }
        return switch (source) {
            // Unlike List.of, this takes nulls, as the source may have.
            case List<?> _ ->
                Arrays.asList(parts).contains(null) ? Arrays.stream(parts).toList() : listOf(parts);
            case Set<?> _ -> Collections.unmodifiableSet(new LinkedHashSet<>(Arrays.asList(parts)));
            default -> Collections.unmodifiableMap(MapShape.putAll(new LinkedHashMap<>(), parts));
        };
    }

    @SuppressWarnings("NullAway") // Just checked.
    private static List<Object> listOf(@Nullable Object[] parts) {
        return List.of(parts);
    }

    /** A key that is filled later would be in the wrong place. */
    @Override
    boolean holds(Object copy, int index, @Nullable Object part) {
        return part instanceof Object[] || copy instanceof List || (copy instanceof Map && index % 2 == 1);
    }

    @Override
    String step(Object source, int index) {
        return source instanceof Map<?, ?> map ? MapShape.stepInto(map, index) : super.step(source, index);
    }
}
