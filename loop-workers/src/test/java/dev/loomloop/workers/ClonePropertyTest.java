package dev.loomloop.workers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Random graphs with cycles and shared parts: each copy has the same shape and order, and shares nothing mutable. */
@SuppressWarnings("ReferenceEquality")
class ClonePropertyTest {
    private record Pair(Object left, Object right) {}

    @Test
    void theCopyOfAnyGraphMirrorsIt() {
        for (int seed = 0; seed < Integer.getInteger("loomloop.seeds", 3_000); seed++) {
            Object graph = graph(new SplittableRandom(seed));
            assertThat(difference(graph, StructuredClone.copy(graph)))
                    .as("seed %d", seed)
                    .isNull();
        }
    }

    /**
     * Containers are filled last: from all the nodes, which makes cycles, or else from the earlier ones. One graph in ten
     * is large enough for its copies to be indexed.
     */
    @SuppressWarnings("unchecked")
    private static Object graph(SplittableRandom random) {
        List<Object> nodes = new ArrayList<>(List.of("text", 42));
        Supplier<Object> any = () -> nodes.get(random.nextInt(nodes.size()));
        for (int i = random.nextInt(1, random.nextInt(10) == 0 ? 1_000 : 25); i > 0; i--) {
            nodes.add(
                    switch (random.nextInt(10)) {
                        case 0 -> new int[] {random.nextInt()};
                        case 1 -> new Object[random.nextInt(4)];
                        case 2 -> new ArrayList<>();
                        case 3 -> new ArrayDeque<>();
                        case 4 -> new HashMap<>(1 << random.nextInt(8));
                        case 5 -> List.of(any.get(), any.get(), any.get());
                        case 6 -> Map.of("a", any.get(), "b", any.get(), "c", any.get());
                        case 7 -> Optional.of(any.get());
                        default -> new Pair(any.get(), random.nextBoolean() ? any.get() : null);
                    });
        }
        boolean cycles = random.nextBoolean();
        for (int at = 0; at < nodes.size(); at++) {
            Object node = nodes.get(at);
            int reach = cycles ? nodes.size() : at;
            Supplier<Object> part = () -> nodes.get(random.nextInt(reach));
            for (int i = random.nextInt(5); i > 0; i--) {
                switch (node) {
                    case Object[] array -> Arrays.setAll(array, _ -> part.get());
                    case ArrayList<?> _, ArrayDeque<?> _ -> ((Collection<Object>) node).add(part.get());
                    case HashMap<?, ?> map ->
                        ((Map<Object, Object>) map)
                                .put(random.nextBoolean() ? random.nextInt() : new int[1], part.get());
                    default -> {}
                }
            }
        }
        return nodes.getLast();
    }

    private static String difference(Object original, Object copy) {
        IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();
        IdentityHashMap<Object, Object> originals = new IdentityHashMap<>();
        ArrayDeque<Object[]> open = new ArrayDeque<>();
        open.add(new Object[] {original, copy});
        while (!open.isEmpty()) {
            Object[] both = open.remove();
            Object old = both[0];
            Object made = both[1];
            if (copies.containsKey(old) || originals.containsKey(made)) {
                if (copies.get(old) != made || originals.get(made) != old) {
                    return "shared identity changed";
                }
                continue;
            }
            copies.put(old, made);
            originals.put(made, old);
            boolean mutable = old instanceof int[]
                    || old instanceof Object[]
                    || old instanceof ArrayList
                    || old instanceof ArrayDeque
                    || old instanceof HashMap;
            if (mutable && (old == made || !old.getClass().isInstance(made))) {
                return "a mutable part is shared or has another type";
            }
            List<?> oldParts = parts(old);
            List<?> madeParts = parts(made);
            if (oldParts == null ? !Objects.deepEquals(old, made) : oldParts.size() != madeParts.size()) {
                return "contents changed";
            }
            for (int i = 0; oldParts != null && i < oldParts.size(); i++) {
                open.add(new Object[] {oldParts.get(i), madeParts.get(i)});
            }
        }
        return null;
    }

    private static List<?> parts(Object node) {
        return switch (node) {
            case Object[] array -> Arrays.asList(array);
            case Collection<?> collection -> new ArrayList<>(collection);
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .flatMap(entry -> Stream.of(entry.getKey(), entry.getValue()))
                        .toList();
            case Optional<?> optional -> optional.stream().toList();
            case Pair pair -> Arrays.asList(pair.left(), pair.right());
            case null, default -> null;
        };
    }
}
