package dev.loomloop.core.bodies;

import static dev.loomloop.api.Async.async;
import static dev.loomloop.api.Async.await;
import static dev.loomloop.api.Async.blocking;
import static dev.loomloop.api.Async.delay;
import static dev.loomloop.api.Async.sleep;
import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.core.EventLoop;
import dev.loomloop.core.support.ChildJvm;
import dev.loomloop.core.support.TestMode;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModeTest {
    static final class TwoLoops {
        static void main() {
            EventLoop.run(() -> sleep(1));
            EventLoop.run(() -> blocking(() -> 1));
            System.out.println("carried: " + EventLoop.isCarried());
        }
    }

    @Test
    void theSuiteRunsInTheModeThatTheBuildAskedFor() {
        assertThat(EventLoop.isCarried()).isEqualTo(TestMode.isCarried());
    }

    @Test
    void onlyThePortableModeSaysAnythingAndThatIsOneLineNamingTheFlag() throws Exception {
        List<String> lines =
                ChildJvm.of(TwoLoops.class).run().successfulOutput().lines().toList();

        if (TestMode.isCarried()) {
            assertThat(lines).containsExactly("carried: true");
        } else {
            assertThat(lines).hasSize(2).endsWith("carried: false");
            assertThat(lines.getFirst()).startsWith("INFO").contains("--add-opens java.base/java.lang=ALL-UNNAMED");
        }
    }

    @Test
    void aPropertyTurnsTheCarriedModeOff() throws Exception {
        assertThat(ChildJvm.of(TwoLoops.class)
                        .flags("-Dloomloop.carried=false")
                        .run()
                        .successfulOutput())
                .contains("carried: false");
    }

    @Test
    void aDedicatedPortableLoopRunsBodiesOnPlatformThreads() {
        int sum = EventLoop.builder().dedicatedThread(true).run(() -> {
            assertThat(Thread.currentThread().isVirtual()).isEqualTo(TestMode.isCarried());
            return await(async(() -> 1)) + await(async(() -> await(delay(1).then(_ -> 2))));
        });

        assertThat(sum).isEqualTo(3);
    }
}
