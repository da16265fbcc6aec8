package dev.loomloop.api.stream;

/** What becomes of an item that is pushed into a full buffer. */
public enum OverflowPolicy {
    /** It is refused, as are all later ones. The reader gets the buffered items, then {@link StreamOverflowException}. */
    FAIL,

    /**
     * The pushing thread waits for room. The reader's own loop cannot wait for itself, so a push from there is treated
     * as with {@link #FAIL}, and so is one whose wait is interrupted.
     */
    BLOCK,

    /** It takes the place of the oldest unread item. With a capacity of 1, the reader always gets the latest. */
    DROP_OLDEST,

    /** It is dropped. */
    DROP_NEWEST
}
