package dev.loomloop.benchmarks.workers;

import dev.loomloop.benchmarks.harness.Batch;
import dev.loomloop.workers.StructuredClone;
import java.util.ArrayList;
import java.util.List;

/** Values with mutable parts, which must really be copied. */
@SuppressWarnings({"ArrayRecordComponent", "ReferenceEquality"}) // The array is there to be copied.
final class Clones {
    private record Order(int id, int[] quantities, List<String> tags) {}

    private record Node(int id, String label, List<Node> children) {}

    private Clones() {}

    static int small(int clones) {
        int copied = 0;
        for (int i = 0; i < clones; i++) {
            Order order = new Order(i, new int[] {i, 2, 3}, new ArrayList<>(List.of("a", "b", "c")));
            Order copy = StructuredClone.copy(order);
            copied += copy.quantities() != order.quantities() && copy.id() == i ? 1 : 0;
        }
        return copied;
    }

    static Batch tree(int size) {
        Node root = grow(size);
        return clones -> {
            int copied = 0;
            for (int i = 0; i < clones; i++) {
                copied += StructuredClone.copy(root).children().size() == 4 ? 1 : 0;
            }
            return copied;
        };
    }

    static Batch perNode(int size) {
        Batch whole = tree(size);
        return nodes -> whole.run(nodes / size) * size;
    }

    /** Four children to a node. */
    private static Node grow(int size) {
        Node[] nodes = new Node[size];
        for (int i = 0; i < size; i++) {
            nodes[i] = new Node(i, "node-" + i, new ArrayList<>());
            if (i > 0) {
                nodes[(i - 1) / 4].children().add(nodes[i]);
            }
        }
        return nodes[0];
    }
}
