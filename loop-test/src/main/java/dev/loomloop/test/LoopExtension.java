package dev.loomloop.test;

import dev.loomloop.api.Action;
import dev.loomloop.api.spi.Failures;
import dev.loomloop.core.EventLoop;
import dev.loomloop.core.VirtualClock;
import java.lang.reflect.Method;
import java.time.InstantSource;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.platform.commons.support.AnnotationSupport;

/** What {@link OnLoop} and {@link Explore} do to a test. Its state is in the test's store. */
final class LoopExtension implements InvocationInterceptor, ParameterResolver {
    private static final Namespace NAMESPACE = Namespace.create(LoopExtension.class);
    private static final String SEED = "seed";

    @OnLoop
    private static final class Defaults {}

    static void useSeed(ExtensionContext context, long seed) {
        context.getStore(NAMESPACE).put(SEED, seed);
    }

    /** So that a constructor gets the clock of its test, not one that the whole class shares. */
    @Override
    public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
        return ExtensionContextScope.TEST_METHOD;
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        Class<?> type = parameter.getParameter().getType();
        return type == VirtualClock.class || type == InstantSource.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        VirtualClock clock = clock(context);
        return parameter.getParameter().getType() == VirtualClock.class ? clock : clock.instantSource();
    }

    @Override
    public void interceptTestMethod(
            Invocation<@Nullable Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        run(test, context);
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<@Nullable Void> test, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        run(test, context);
    }

    @Override
    public void interceptDynamicTest(
            Invocation<@Nullable Void> test, DynamicTestInvocationContext dynamic, ExtensionContext context) {
        run(test, context);
    }

    private static void run(Invocation<@Nullable Void> test, ExtensionContext context) {
        OnLoop settings = settings(context);
        ExtensionContext.Store store = context.getStore(NAMESPACE);
        Long seed = store.get(SEED, Long.class);
        EventLoop.Builder builder = EventLoop.builder().asyncStackTraces(settings.asyncStackTraces());
        if (settings.virtualClock() || seed != null || store.get(VirtualClock.class) != null) {
            builder.clock(clock(context));
        }
        if (settings.browserFramesPerSecond() != 0) {
            builder.browserModel(settings.browserFramesPerSecond());
        }
        Action body = () -> {
            try {
                test.proceed();
            } catch (Throwable failure) {
                throw Failures.rethrow(failure);
            }
        };
        if (seed == null) {
            new CheckedRun(builder, settings.timeoutMillis()).run(body);
        } else {
            Exploration.run(seed, builder, settings.timeoutMillis(), body);
        }
    }

    @SuppressWarnings("deprecation") // JUnit 5 lacks the successor.
    private static VirtualClock clock(ExtensionContext context) {
        return context.getStore(NAMESPACE).getOrComputeIfAbsent(VirtualClock.class);
    }

    private static OnLoop settings(ExtensionContext context) {
        Optional<OnLoop> own = AnnotationSupport.findAnnotation(context.getElement(), OnLoop.class);
        return own.or(() -> context.getParent().map(LoopExtension::settings))
                .orElseGet(() -> Defaults.class.getDeclaredAnnotationsByType(OnLoop.class)[0]);
    }
}
