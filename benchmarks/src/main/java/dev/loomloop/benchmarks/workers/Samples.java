package dev.loomloop.benchmarks.workers;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Values with mutable parts, which a clone must really copy. The script makes the same ones. */
@SuppressWarnings("ArrayRecordComponent") // The arrays are there to be copied.
final class Samples {
    record Order(int id, int[] quantities, List<String> tags) {}

    record Node(int id, String label, List<Node> children) {}

    private record Address(String street, List<String> notes) {}

    private record Customer(String name, Address billing, Address shipping) {}

    private record Product(String code, double[] size) {}

    private record Line(Product product, int quantity, List<String> options) {}

    private record Invoice(int id, Customer customer, List<Line> lines, Map<String, String> headers) {}

    private record Link(int[] payload, @Nullable Link next) {}

    private record Columns(double[] numbers, String[] texts) {}

    private Samples() {}

    static Order order(int id) {
        return new Order(id, new int[] {id, 2, 3}, new ArrayList<>(List.of("a", "b", "c")));
    }

    /** Four children to a node. */
    static Node tree(int size) {
        Node[] nodes = new Node[size];
        for (int i = 0; i < size; i++) {
            nodes[i] = new Node(i, "node-" + i, new ArrayList<>());
            if (i > 0) {
                nodes[(i - 1) / 4].children().add(nodes[i]);
            }
        }
        return nodes[0];
    }

    static Object invoice(int id) {
        Address address = new Address("High Street", new ArrayList<>(List.of("ring twice")));
        List<Line> lines = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            lines.add(new Line(new Product("tea", new double[] {i, 0.5, 2}), i, new ArrayList<>(List.of("gift"))));
        }
        Map<String, String> headers = new HashMap<>();
        headers.put("currency", "EUR");
        headers.put("channel", "web");
        return new Invoice(id, new Customer("shop", address, address), lines, headers);
    }

    /** What a JSON parser gives. */
    static List<Map<String, Object>> document(int rows) {
        List<Map<String, Object>> all = new ArrayList<>();
        for (int i = 0; i < rows; i++) {
            Map<String, Object> row = new HashMap<>();
            row.put("id", i);
            row.put("name", "row-" + i);
            row.put("active", i % 2 == 0);
            row.put("tags", new ArrayList<>(List.of("tag-" + i % 7, "tag-" + i % 11)));
            row.put("place", new HashMap<>(Map.of("x", i * 0.5, "y", i * 0.25)));
            all.add(row);
        }
        return all;
    }

    /** Each node's list also holds its parent. */
    static Node cycles(int size) {
        Node root = tree(size);
        linkBack(root);
        return root;
    }

    private static void linkBack(Node parent) {
        for (Node child : parent.children()) {
            linkBack(child);
            child.children().add(parent);
        }
    }

    static Object chain(int links) {
        Link chain = new Link(new int[] {0}, null);
        for (int i = 1; i < links; i++) {
            chain = new Link(new int[] {i}, chain);
        }
        return chain;
    }

    static Object columns(int rows) {
        Columns columns = new Columns(new double[rows], new String[rows]);
        Arrays.setAll(columns.numbers(), i -> i * 0.5);
        Arrays.setAll(columns.texts(), i -> "row-" + i);
        return columns;
    }
}
