package dev.loomloop.stress.races;

/**
 * One round of a race. Two threads call {@link #first} and {@link #second} at about the same time, and a loop's own
 * threads join in. The outcomes that are allowed stand in the class's jcstress annotations.
 */
public interface Race {
    void first();

    /** Does nothing where the rival is a thread of the library. */
    default void second() {}

    /** Called when both have returned. It waits for the consequences, and names what happened. */
    String outcome();
}
