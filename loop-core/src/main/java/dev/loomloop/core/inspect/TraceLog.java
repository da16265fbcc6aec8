package dev.loomloop.core.inspect;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** Trace events in Chrome's JSON format. Safe from any thread. */
public final class TraceLog {
    /** @param extra the duration of a slice, in nanoseconds, or the id of an arrow */
    private record Entry(char type, int track, String category, String name, long nanos, long extra) {}

    private final long originNanos = System.nanoTime();
    private final int maxEvents;
    private final AtomicLong lastFlow = new AtomicLong();

    // Guarded by this object's monitor.
    private final List<String> trackNames = new ArrayList<>();
    private final List<Entry> entries = new ArrayList<>();
    private long dropped;

    public TraceLog(int maxEvents) {
        this.maxEvents = maxEvents;
    }

    synchronized int newTrack(String name) {
        trackNames.add(name);
        return trackNames.size();
    }

    void slice(int track, String category, String name, long startNanos) {
        add(new Entry('X', track, category, name, startNanos, System.nanoTime() - startNanos));
    }

    /** Starts an arrow in the track's open slice, and returns its id. */
    long flowFrom(int track) {
        long flow = lastFlow.incrementAndGet();
        add(new Entry('s', track, "flow", "scheduled", System.nanoTime(), flow));
        return flow;
    }

    void flowTo(int track, long flow) {
        add(new Entry('f', track, "flow", "scheduled", System.nanoTime(), flow));
    }

    private synchronized void add(Entry entry) {
        if (entries.size() < maxEvents) {
            entries.add(entry);
        } else {
            dropped++;
        }
    }

    public void writeTo(Writer out) throws IOException {
        List<String> tracks;
        List<Entry> sorted;
        long leftOut;
        synchronized (this) {
            tracks = List.copyOf(trackNames);
            sorted = new ArrayList<>(entries);
            leftOut = dropped;
        }
        // A slice is added when it ends, but viewers want those around it to come first.
        sorted = sorted.reversed().stream()
                .sorted(Comparator.comparingLong(Entry::nanos))
                .toList();
        out.write("{\"displayTimeUnit\":\"ms\",\"otherData\":{\"droppedEvents\":" + leftOut + "},\"traceEvents\":[\n");
        out.write(metadata("process_name", 0, "Loomloop"));
        for (int i = 0; i < tracks.size(); i++) {
            out.write(",\n" + metadata("thread_name", i + 1, tracks.get(i)));
        }
        for (Entry entry : sorted) {
            out.write(",\n" + json(entry));
        }
        out.write("\n]}\n");
    }

    private static String metadata(String kind, int track, String name) {
        return "{\"ph\":\"M\",\"pid\":1,\"tid\":" + track + ",\"name\":\"" + kind + "\",\"args\":{\"name\":"
                + quote(name) + "}}";
    }

    private String json(Entry entry) {
        String extra = entry.type() == 'X'
                ? "\"dur\":" + micros(entry.extra())
                : "\"id\":" + entry.extra() + (entry.type() == 'f' ? ",\"bp\":\"e\"" : "");
        return "{\"ph\":\"" + entry.type() + "\",\"pid\":1,\"tid\":" + entry.track() + ",\"cat\":\"" + entry.category()
                + "\",\"name\":" + quote(entry.name()) + ",\"ts\":" + micros(entry.nanos() - originNanos)
                + "," + extra + "}";
    }

    private static String micros(long nanos) {
        return BigDecimal.valueOf(nanos, 3).toPlainString();
    }

    /** Escapes markup as well, so that a name stays text even where the JSON is pasted into a page. */
    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.chars().forEach(c -> {
            if (c < ' ' || c > '~' || "\"\\<>&".indexOf(c) >= 0) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            } else {
                quoted.append((char) c);
            }
        });
        return quoted.append('"').toString();
    }
}
