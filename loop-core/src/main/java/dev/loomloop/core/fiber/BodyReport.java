package dev.loomloop.core.fiber;

import dev.loomloop.api.spi.AwaitFrames;
import dev.loomloop.api.spi.Wait;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Describes where bodies wait, grouped by stack. Safe from any thread. */
public final class BodyReport {
    /** A stack takes some microseconds to read, so a larger number of bodies is sampled. */
    private static final int MAX_STACKS = 10_000;

    private BodyReport() {}

    public static String of(List<BodyFiber<?>> bodies) {
        int stride = Math.max(1, Math.ceilDiv(bodies.size(), MAX_STACKS));
        Map<String, Integer> sites = new LinkedHashMap<>();
        for (int i = 0; i < bodies.size(); i += stride) {
            sites.merge(site(bodies.get(i)), Math.min(stride, bodies.size() - i), Integer::sum);
        }
        return sites.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .map(site -> (stride > 1 ? "About " : "")
                        + site.getValue()
                        + (site.getValue() == 1 ? " body " : " bodies ")
                        + site.getKey())
                .collect(Collectors.joining("\n"));
    }

    private static String site(BodyFiber<?> body) {
        Wait wait = body.waitingFor();
        StringBuilder site = new StringBuilder(wait == null ? "running or about to:" : "waiting for " + wait + ":");
        for (StackTraceElement frame : userFrames(body.thread.getStackTrace())) {
            site.append("\n\tat ").append(frame);
        }
        return site.toString();
    }

    /** The frames between a body's entry and the hand-off that it is in, if any. */
    private static List<StackTraceElement> userFrames(StackTraceElement[] frames) {
        int start = 0;
        int end = frames.length;
        for (int i = 0; i < frames.length; i++) {
            if (frames[i].getClassName().equals(BodyFiber.class.getName())) {
                if (frames[i].getMethodName().equals("run")) {
                    end = i;
                    break;
                }
                start = i + 1;
            }
        }
        return Arrays.stream(frames, start, end)
                .filter(frame -> !AwaitFrames.isPlumbing(frame))
                .toList();
    }
}
