package dev.loomloop.workers.clone;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/** One of the JDK's modifiable collections. A sorted copy shares the comparator. */
@SuppressWarnings({"unchecked", "JdkObsolete", "ReferenceEquality"})
final class CollectionShape extends Shape.Container {
    private interface Maker {
        Collection<?> empty(Object source, int size);
    }

    private final Maker maker;
    private final boolean keyed;

    private CollectionShape(Maker maker, boolean keyed) {
        this.maker = maker;
        this.keyed = keyed;
    }

    /** For a public class, which the receiver may cast to. Null if it is not one that can be copied. */
    static @Nullable Shape ofPublic(Class<?> type) {
        Maker maker = switch (type.getSimpleName()) {
            case "ArrayList" -> (_, size) -> new ArrayList<>(size);
            case "LinkedList" -> (_, _) -> new LinkedList<>();
            case "ArrayDeque" -> (_, size) -> new ArrayDeque<>(size);
            case "Vector" -> (_, size) -> new Vector<>(size);
            case "Stack" -> (_, _) -> new Stack<>();
            // A plain HashSet would order the copies by its own capacity and their new identity hashes.
            case "HashSet", "LinkedHashSet" -> (_, size) -> LinkedHashSet.newLinkedHashSet(size);
            case "TreeSet" -> CollectionShape::sortedLike;
            case "PriorityQueue" -> (source, _) -> new PriorityQueue<>(((PriorityQueue<Object>) source).comparator());
            case "CopyOnWriteArrayList" -> (_, _) -> new CopyOnWriteArrayList<>();
            case "CopyOnWriteArraySet" -> (_, _) -> new CopyOnWriteArraySet<>();
            case "ConcurrentLinkedQueue" -> (_, _) -> new ConcurrentLinkedQueue<>();
            case "ConcurrentLinkedDeque" -> (_, _) -> new ConcurrentLinkedDeque<>();
            case "ConcurrentSkipListSet" ->
                (source, _) -> new ConcurrentSkipListSet<>(((SortedSet<Object>) source).comparator());
            case "KeySetView" -> (_, size) -> ConcurrentHashMap.newKeySet(size);
            default -> null;
        };
        return maker == null
                ? null
                : new CollectionShape(maker, Set.class.isAssignableFrom(type) || type == PriorityQueue.class);
    }

    /** For a view or wrapper, which the receiver can know only by its interfaces. */
    static Shape ofHidden(Class<?> type) {
        if (SortedSet.class.isAssignableFrom(type)) {
            return new CollectionShape(CollectionShape::sortedLike, true);
        }
        if (Set.class.isAssignableFrom(type)) {
            return new CollectionShape((_, size) -> LinkedHashSet.newLinkedHashSet(size), true);
        }
        return new CollectionShape(
                Queue.class.isAssignableFrom(type) ? (_, _) -> new LinkedList<>() : (_, size) -> new ArrayList<>(size),
                false);
    }

    private static Collection<?> sortedLike(Object source, int size) {
        return new TreeSet<>(((SortedSet<Object>) source).comparator());
    }

    @Override
    @Nullable
    Object[] parts(Object source) {
        return ((Collection<?>) source).toArray();
    }

    @Override
    Object empty(Object source, int parts) {
        return maker.empty(source, parts);
    }

    @Override
    void fill(Object copy, @Nullable Object[] parts) {
        if (copy instanceof ArrayList<?> list) {
            for (Object part : parts) {
                ((ArrayList<@Nullable Object>) list).add(part);
            }
            return;
        }
        Collection<@Nullable Object> collection = (Collection<@Nullable Object>) copy;
        collection.clear();
        collection.addAll(Arrays.asList(parts));
    }

    @Override
    @Nullable
    Object copy(Object source, Descent descent) throws Throwable {
        if (source.getClass() != ArrayList.class) {
            return super.copy(source, descent);
        }
        // The commonest of all needs no array of parts.
        ArrayList<?> list = (ArrayList<?>) source;
        ArrayList<@Nullable Object> copy = new ArrayList<>(list.size());
        for (int i = 0; i < list.size(); i++) {
            copy.add(descent.copyPart(list.get(i)));
        }
        return copy;
    }

    @Override
    boolean isKeyed() {
        return keyed;
    }
}
