package dev.loomloop.test;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Disabled;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

/** Runs the tests that are meant to fail. Their classes are {@link Disabled} for everybody else. */
final class Kit {
    @Retention(RetentionPolicy.RUNTIME)
    @Disabled("Run by Kit")
    @interface Fixture {}

    private Kit() {}

    static Events run(Class<?> fixture, String name, Map<String, String> parameters) {
        Method method = Arrays.stream(fixture.getDeclaredMethods())
                .filter(candidate -> candidate.getName().equals(name))
                .findFirst()
                .orElseThrow();
        return EngineTestKit.engine("junit-jupiter")
                .configurationParameter("junit.jupiter.conditions.deactivate", "*DisabledCondition")
                .configurationParameters(parameters)
                .selectors(selectMethod(fixture, method))
                .execute()
                .allEvents();
    }

    static Throwable failure(Class<?> fixture, String name) {
        return failure(run(fixture, name, Map.of()));
    }

    static Throwable failure(Events events) {
        List<Throwable> failures = events.failed()
                .map(event -> event.getRequiredPayload(TestExecutionResult.class)
                        .getThrowable()
                        .orElseThrow())
                .toList();
        assertThat(failures).hasSize(1);
        return failures.getFirst();
    }
}
