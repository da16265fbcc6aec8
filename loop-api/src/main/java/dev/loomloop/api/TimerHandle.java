package dev.loomloop.api;

/** A timeout or an interval. */
public interface TimerHandle extends Handle {
    /**
     * Starts the delay again from now. This revives a timer that has fired, in the caller's {@link AsyncLocal}
     * context, but never a cancelled one.
     */
    TimerHandle refresh();

    @Override
    TimerHandle ref();

    @Override
    TimerHandle unref();
}
