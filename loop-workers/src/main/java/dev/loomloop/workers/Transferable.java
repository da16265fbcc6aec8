package dev.loomloop.workers;

/** Something that a message can move instead of copying: an {@code ArrayBuffer}, a port, or a type of your own. */
public interface Transferable {
    /** A move that has begun. The sender's thread either commits it or rolls it back. */
    interface Move {
        /** What stands for the object in the message that arrives. */
        Object successor();

        /** Runs once the message is sent, when the receiver may already be using the successor. */
        default void commit() {}

        /** Gives the sender's object its contents back, if the message is not sent. */
        void rollBack();
    }

    /**
     * Hands the contents to a successor. It is for the library to call: list the object when you post a message.
     *
     * @throws IllegalStateException if it cannot be moved, and then nothing has changed
     */
    Move beginTransfer();
}
