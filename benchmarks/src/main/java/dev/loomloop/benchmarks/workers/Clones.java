package dev.loomloop.benchmarks.workers;

import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.benchmarks.workers.Samples.Node;
import dev.loomloop.workers.StructuredClone;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;

/** Clones of the {@link Samples}. */
@SuppressWarnings("ReferenceEquality") // A copy is another object.
final class Clones {
    private Clones() {}

    /** Makes a new value for each clone. */
    static Batch fresh(IntFunction<Object> sample) {
        return clones -> {
            int copied = 0;
            for (int i = 0; i < clones; i++) {
                copied += copy(sample.apply(i));
            }
            return copied;
        };
    }

    /** Clones one value again and again, and counts each time as so many operations. */
    static Batch repeated(Object value, int operationsEach) {
        Batch whole = fresh(_ -> value);
        return operations -> whole.run(operations / operationsEach) * operationsEach;
    }

    /** Returns 1 if it got a copy. */
    static int copy(Object value) {
        Object copy = StructuredClone.copy(value);
        return copy != value && copy.getClass() == value.getClass() ? 1 : 0;
    }

    /**
     * Code written for this one tree. To keep shared identity, a clone must at least look each record and list up by its
     * identity hash; this marks a slot of a table that is already large enough, and stores no copy in it.
     */
    static Batch treeFloor(int size) {
        Node root = Samples.tree(size);
        return _ -> byHand(root, new int[Integer.highestOneBit(4 * size)])
                                .children()
                                .size()
                        == 4
                ? size
                : 0;
    }

    private static Node byHand(Node node, int[] seen) {
        seen[System.identityHashCode(node) & (seen.length - 1)]++;
        seen[System.identityHashCode(node.children()) & (seen.length - 1)]++;
        List<Node> children = new ArrayList<>(node.children().size());
        for (Node child : node.children()) {
            children.add(byHand(child, seen));
        }
        return new Node(node.id(), node.label(), children);
    }

    /** Only makes the maps and lists of such a document anew, and looks nothing up by identity. */
    static Batch documentFloor(int rows) {
        List<Map<String, Object>> document = Samples.document(rows);
        return operations -> {
            int copied = 0;
            while (copied < operations) {
                copied += document.stream().map(Clones::rowByHand).toList().size();
            }
            return copied;
        };
    }

    private static Map<String, Object> rowByHand(Map<String, Object> row) {
        Map<String, Object> copy = new LinkedHashMap<>(row);
        copy.replaceAll((_, value) -> switch (value) {
            case ArrayList<?> list -> new ArrayList<>(list);
            case HashMap<?, ?> map -> new LinkedHashMap<>(map);
            default -> value;
        });
        return copy;
    }
}
