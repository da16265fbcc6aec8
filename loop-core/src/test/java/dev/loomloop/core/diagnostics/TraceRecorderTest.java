package dev.loomloop.core.diagnostics;

import static dev.loomloop.api.Async.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.loomloop.api.Action;
import dev.loomloop.api.Promise;
import dev.loomloop.core.Browser;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.TraceRecorder;
import dev.loomloop.core.VirtualClock;
import dev.loomloop.core.support.Trace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

class TraceRecorderTest {
    private record Slice(String name, long start, long end) {
        boolean contains(long nanos) {
            return start <= nanos && nanos <= end;
        }
    }

    @TempDir
    Path folder;

    private final EventLoop.Builder builder = EventLoop.builder();
    private TraceRecorder recorder = new TraceRecorder();
    private String text;
    private JsonNode json;

    private void record(String loop, Action main) throws Exception {
        builder.name(loop)
                .clock(new VirtualClock())
                .onUncaughtException(_ -> {})
                .trace(recorder)
                .run(() -> main.run());
        Path file = folder.resolve("trace.json");
        recorder.writeTo(file);
        text = Files.readString(file);
        json = new ObjectMapper().readTree(text);
    }

    private Stream<JsonNode> events(String type) {
        return json.get("traceEvents")
                .valueStream()
                .filter(event -> event.get("ph").asString().equals(type));
    }

    private static long nanos(JsonNode event, String field) {
        return Math.round(event.get(field).asDouble() * 1_000);
    }

    /** Without the places in their names. */
    private List<Slice> slices() {
        return events("X")
                .map(event -> new Slice(
                        event.get("name").asString().replaceFirst(" at TraceRecorderTest.java:\\d+$", ""),
                        nanos(event, "ts"),
                        nanos(event, "ts") + nanos(event, "dur")))
                .toList();
    }

    /** The slices that are open at that time, outermost first. */
    private String pathAt(long nanos) {
        return slices().stream()
                .filter(slice -> slice.contains(nanos))
                .map(Slice::name)
                .collect(Collectors.joining("/"));
    }

    private List<String> arrows() {
        return events("f")
                .map(head -> {
                    JsonNode tail = events("s")
                            .filter(start -> start.get("id").equals(head.get("id")))
                            .findFirst()
                            .orElseThrow();
                    return pathAt(nanos(tail, "ts")) + " -> " + pathAt(nanos(head, "ts"));
                })
                .toList();
    }

    @Test
    void arrowsLeadFromTheSchedulerToWhatItScheduled() throws Exception {
        record("traced", () -> {
            setTimeout(
                    () -> {
                        nextTick(() -> {});
                        Promise.resolve(1).thenAccept(_ -> {});
                    },
                    5);
            async(() -> await(offload(() -> 1)));
        });

        assertThat(arrows())
                .contains(
                        "main/callback/main body -> timers/setTimeout",
                        "timers/setTimeout -> timers/drain/nextTick",
                        "timers/setTimeout -> timers/drain/thenAccept",
                        "main/callback/main body -> main/callback/main body/async",
                        "main/callback/main body/async -> poll/offload",
                        "poll/offload -> poll/drain/async");
    }

    @Test
    void slicesNestWhateverTheProgramDoes() throws Exception {
        record("traced", () -> {
            for (int i = 0; i < 5; i++) {
                async(() -> {
                    await(async(() -> await(Promise.resolve(1).then(x -> x).then(x -> x))));
                    setImmediate(Trace.failsWith("thrown"));
                    await(compute(() -> 1));
                    await(Trace.never());
                });
            }
            setInterval(() -> {}, 1).unref();
            sleep(5);
        });

        List<Slice> slices = slices();
        assertThat(slices).hasSizeGreaterThan(50).isSortedAccordingTo((a, b) -> Long.compare(a.start(), b.start()));
        for (int i = 0; i < slices.size(); i++) {
            Slice outer = slices.get(i);
            assertThat(slices.subList(i + 1, slices.size()))
                    .as("slices that start inside %s", outer)
                    .allMatch(later -> later.start() >= outer.end() || later.end() <= outer.end());
        }
    }

    @Test
    void hostileNamesStayText() throws Exception {
        String hostile = "\"}]</script><img src=x onerror=alert(1)>&\\\n\0\u2028é😀\ud800";
        record(hostile, () -> Thread.currentThread().setName(hostile + " body"));

        assertThat(events("M").map(event -> event.at("/args/name").asString())).contains(hostile);
        assertThat(slices()).extracting(Slice::name).contains(hostile + " body");
        assertThat(text).doesNotContain("<", ">", "&", "\u2028");
    }

    @Test
    void theBrowsersModelShowsTasksAndFrames() throws Exception {
        builder.browserModel(60);
        record("page", () -> setTimeout(() -> Browser.requestAnimationFrame(_ -> {}), 0));

        assertThat(arrows()).contains("task/setTimeout -> frame/requestAnimationFrame");
    }

    @Test
    void eachLoopHasATrack() throws Exception {
        record("first", () -> {});
        record("second", () -> {});

        assertThat(events("M")
                        .map(event ->
                                event.get("tid") + "=" + event.at("/args/name").asString()))
                .contains("1=first", "2=second");
        assertThat(events("X").map(event -> event.get("tid").asInt())).containsOnly(1, 2);
    }

    @Test
    void aFullRecorderSaysWhatItLeftOut() throws Exception {
        recorder = new TraceRecorder(10);
        record("traced", () -> Stream.generate(() -> 1).limit(20).forEach(millis -> sleep(millis)));

        assertThat(json.get("traceEvents").size() - events("M").count()).isEqualTo(10);
        assertThat(json.at("/otherData/droppedEvents").asInt()).isGreaterThan(20);
        assertThatIllegalArgumentException().isThrownBy(() -> new TraceRecorder(0));
    }
}
