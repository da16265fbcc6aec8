package dev.loomloop.workers.clone;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** One of the JDK's modifiable maps. Its parts are keys and values in turn. A sorted copy shares the comparator. */
@SuppressWarnings({"unchecked", "JdkObsolete", "ReferenceEquality"})
final class MapShape extends Shape.Container {
    private interface Maker {
        Object empty(Object source, int size);
    }

    /** A longer key is cut short in a path. */
    private static final int MAX_KEY_LENGTH = 60;

    /** A plain HashMap would order the copies by its own capacity and their new identity hashes. */
    private static final Maker IN_ORDER = (_, size) -> LinkedHashMap.newLinkedHashMap(size);

    private static final Maker SORTED = (source, _) -> new TreeMap<>(((SortedMap<Object, ?>) source).comparator());
    private static final Maker CONCURRENT_SORTED =
            (source, _) -> new ConcurrentSkipListMap<>(((SortedMap<Object, ?>) source).comparator());

    private final Maker maker;

    private MapShape(Maker maker) {
        this.maker = maker;
    }

    /** For a public class, which the receiver may cast to. Null if it is not one that can be copied. */
    static @Nullable Shape ofPublic(Class<?> type) {
        Maker maker = switch (type.getSimpleName()) {
            case "HashMap" -> IN_ORDER;
            // Only clone can tell whether the one is in access order, and the other's type of key.
            case "LinkedHashMap" -> (source, _) -> cleared(((LinkedHashMap<?, ?>) source).clone());
            case "EnumMap" -> (source, _) -> cleared(((EnumMap<?, ?>) source).clone());
            case "TreeMap" -> SORTED;
            case "IdentityHashMap" -> (_, size) -> new IdentityHashMap<>(size);
            case "Hashtable" -> (_, _) -> new Hashtable<>();
            case "ConcurrentHashMap" -> (_, size) -> new ConcurrentHashMap<>(size);
            case "ConcurrentSkipListMap" -> CONCURRENT_SORTED;
            default -> null;
        };
        return maker == null ? null : new MapShape(maker);
    }

    /** For a view or wrapper, which the receiver can know only by its interfaces. */
    static Shape ofHidden(Class<?> type) {
        if (ConcurrentNavigableMap.class.isAssignableFrom(type)) {
            return new MapShape(CONCURRENT_SORTED);
        }
        return new MapShape(SortedMap.class.isAssignableFrom(type) ? SORTED : IN_ORDER);
    }

    private static Object cleared(Object map) {
        ((Map<?, ?>) map).clear();
        return map;
    }

    static @Nullable Object[] keysAndValues(Map<?, ?> map) {
        List<@Nullable Object> parts = new ArrayList<>(2 * map.size());
        map.forEach((key, value) -> {
            parts.add(key);
            parts.add(value);
        });
        return parts.toArray();
    }

    static <M extends Map<@Nullable Object, @Nullable Object>> M putAll(M map, @Nullable Object[] parts) {
        for (int i = 0; i < parts.length; i += 2) {
            map.put(parts[i], parts[i + 1]);
        }
        return map;
    }

    static String stepInto(Map<?, ?> map, int index) {
        @Nullable Object[] parts = keysAndValues(map);
        Object key = index < parts.length ? parts[index & ~1] : null;
        // Only these are known to have a text that is short to compute and says something.
        if (index % 2 == 1 && (key instanceof String || key instanceof Number || key instanceof Enum)) {
            String text = key.toString();
            String shown = text.length() > MAX_KEY_LENGTH ? text.substring(0, MAX_KEY_LENGTH) + "..." : text;
            return key instanceof String ? "[\"" + shown + "\"]" : "[" + shown + "]";
        }
        return (index % 2 == 0 ? ".keys[" : ".values[") + index / 2 + "]";
    }

    @Override
    @Nullable
    Object[] parts(Object source) {
        return keysAndValues((Map<?, ?>) source);
    }

    @Override
    Object empty(Object source, int parts) {
        return maker.empty(source, parts / 2);
    }

    @Override
    void fill(Object copy, @Nullable Object[] parts) {
        putAll((Map<@Nullable Object, @Nullable Object>) cleared(copy), parts);
    }

    @Override
    @Nullable
    Object copy(Object source, Descent descent) throws Throwable {
        if (!(source instanceof HashMap<?, ?> map)) {
            return super.copy(source, descent);
        }
        // While the keys are shared, a shallow copy can be put right in place.
        Map<?, @Nullable Object> copy =
                map instanceof LinkedHashMap ? (Map<?, @Nullable Object>) map.clone() : new LinkedHashMap<>(map);
        for (Map.Entry<?, @Nullable Object> entry : copy.entrySet()) {
            if (!descent.isShared(entry.getKey())) {
                return super.copy(source, descent);
            }
            Object value = entry.getValue();
            Object valueCopy = descent.copyPart(value);
            if (valueCopy != value) {
                entry.setValue(valueCopy);
            }
        }
        return copy;
    }

    @Override
    boolean isKeyed() {
        return true;
    }

    @Override
    String step(Object source, int index) {
        return stepInto((Map<?, ?>) source, index);
    }
}
