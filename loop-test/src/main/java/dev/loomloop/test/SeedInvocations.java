package dev.loomloop.test;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;
import org.junit.jupiter.api.extension.TestWatcher;
import org.junit.platform.commons.support.AnnotationSupport;

/** Turns an {@link Explore} method into one test for each seed. */
final class SeedInvocations implements TestTemplateInvocationContextProvider {
    private record Seeded(long seed, AtomicBoolean failed)
            implements TestTemplateInvocationContext, BeforeEachCallback, TestWatcher {
        @Override
        public String getDisplayName(int invocationIndex) {
            return "seed " + seed;
        }

        @Override
        public List<Extension> getAdditionalExtensions() {
            return List.of(this);
        }

        @Override
        public void beforeEach(ExtensionContext context) {
            LoopExtension.useSeed(context, seed);
        }

        @Override
        public void testFailed(ExtensionContext context, @Nullable Throwable cause) {
            failed.set(true);
        }
    }

    @Override
    public boolean supportsTestTemplate(ExtensionContext context) {
        return AnnotationSupport.isAnnotated(context.getTestMethod(), Explore.class);
    }

    @Override
    public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(ExtensionContext context) {
        Explore explore = AnnotationSupport.findAnnotation(context.getTestMethod(), Explore.class)
                .orElseThrow();
        String only =
                context.getConfigurationParameter(Exploration.SEED_PROPERTY).orElse(null);
        LongStream seeds = only == null && explore.replay().length > 0
                ? LongStream.of(explore.replay())
                : Exploration.seeds(explore.seeds(), only);
        AtomicBoolean failed = new AtomicBoolean();
        // JUnit runs each test before it asks for the next.
        return seeds.takeWhile(_ -> !failed.get()).mapToObj(seed -> new Seeded(seed, failed));
    }
}
