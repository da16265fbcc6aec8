package dev.loomloop.api.spi;

/** A service that refuses a body's result which stands for work that has not been done, such as a Mono. */
public interface ResultCheck {
    /** Throws an {@link IllegalArgumentException} that says what to write instead, or returns. */
    void check(Object result);
}
