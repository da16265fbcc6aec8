package dev.loomloop.core.util;

/**
 * Overflows the stack before a change, so that it cannot overflow halfway through: that could leave a timer in no list,
 * or a thread unparked and never scheduled. Java cannot ask how much stack is left, so this uses some and returns.
 */
public final class StackRoom {
    private StackRoom() {}

    /** Throws {@link StackOverflowError} unless that many frames fit, each of about a hundred bytes or more. */
    public static void require(int frames) {
        // The result is used only so that the JIT keeps the frames.
        if (descend(frames, 2, 4, 6, 8, 10, 12) == 1) {
            throw new AssertionError("Even numbers gave an odd one");
        }
    }

    /** The arguments are needed after the call, so even a compiled frame has to hold them. */
    private static long descend(int frames, long a, long b, long c, long d, long e, long f) {
        return frames == 0 ? a : (((descend(frames - 1, b, c, d, e, f, a) ^ a) + b ^ c) + d ^ e) + f;
    }
}
