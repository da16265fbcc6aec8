package dev.loomloop.test;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * In place of {@code @Test}: runs the method once for each seed of an {@link Exploration}, with the checks and settings
 * of {@link OnLoop} and a virtual clock. Each seed is a test of its own, with its own set-up. The first that fails does
 * so with a {@link FailingSeedError}, and is the last.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@TestTemplate
@Execution(ExecutionMode.SAME_THREAD)
@ExtendWith({SeedInvocations.class, LoopExtension.class})
@SuppressWarnings("exports") // Only JUnit needs the classes that it names.
public @interface Explore {
    /** Tries the seeds from 1 to this one. */
    int seeds() default 100;

    /** Tries only these seeds. So does the system property or JUnit parameter {@value Exploration#SEED_PROPERTY}. */
    long[] replay() default {};
}
