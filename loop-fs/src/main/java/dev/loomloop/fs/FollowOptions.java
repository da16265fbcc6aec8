package dev.loomloop.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.nio.charset.Charset;
import java.time.Duration;

/**
 * How {@link Fs#follow} works.
 *
 * @param fromEnd whether to skip the lines that are complete when reading begins
 * @param interval how long to wait before looking again when there is nothing new
 * @param charset the log's charset
 */
public record FollowOptions(boolean fromEnd, Duration interval, Charset charset) {
    /** Checks the values. */
    public FollowOptions {
        requireNonNull(charset, "charset");
        if (!requireNonNull(interval, "interval").isPositive()) {
            throw new IllegalArgumentException("The interval must be positive: " + interval);
        }
    }

    /** From the start, every 100 ms, as UTF-8. */
    public static FollowOptions defaults() {
        return new FollowOptions(false, Duration.ofMillis(100), UTF_8);
    }

    /** These options, giving only new lines. */
    public FollowOptions startingAtEnd() {
        return new FollowOptions(true, interval, charset);
    }

    /** These options with another interval. */
    public FollowOptions every(Duration interval) {
        return new FollowOptions(fromEnd, interval, charset);
    }
}
