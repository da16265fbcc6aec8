package dev.loomloop.workers;

import static dev.loomloop.workers.StructuredClone.copy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

@SuppressWarnings({"ReferenceEquality", "ArrayRecordComponent", "JdkObsolete"})
class StructuredCloneTest {
    private sealed interface Shape {}

    private record Circle(double radius) implements Shape {}

    private record Group(Shape first, Shape second, Instant made) implements Shape {}

    private record Box(Object content) {}

    private record Link(int[] payload, Link next) {}

    private record Guarded(List<Object> items) {
        Guarded {
            items = new ArrayList<>(items);
        }
    }

    private static final class Account {
        final List<Object> history;

        Account(List<Object> history) {
            this.history = history;
        }
    }

    private static final class Marked implements Shareable {}

    @Test
    void immutableValuesPassByReference() {
        for (Object value : List.of(
                "text",
                1_000L,
                TimeUnit.DAYS,
                LocalDate.EPOCH,
                ZoneId.of("Europe/Paris"),
                BigDecimal.TEN,
                Path.of("a"),
                new Group(new Circle(1), null, Instant.EPOCH),
                new Box(List.of(Map.of("a", Optional.of(1)))),
                new Marked(),
                new IOException())) {
            assertThat(copy(value)).isSameAs(value);
        }
    }

    @Test
    void mutableValuesAreCopiedAsWhatTheyWere() {
        TreeMap<String, Integer> reversed = new TreeMap<>(Comparator.reverseOrder());
        reversed.putAll(Map.of("a", 1, "b", 2));
        for (Object value : List.of(
                new LinkedList<>(List.of(1, 2)),
                new HashSet<>(List.of(1, 2)),
                new TreeSet<>(List.of(1, 2)),
                new ConcurrentHashMap<>(Map.of(1, 2)),
                new EnumMap<>(Map.of(TimeUnit.DAYS, 1)),
                EnumSet.of(TimeUnit.DAYS),
                reversed,
                new String[][] {{"a"}},
                new double[] {1},
                BitSet.valueOf(new long[] {5}),
                ByteBuffer.wrap(new byte[] {1, 2, 3}, 1, 1))) {
            assertThat(copy(value)).isNotSameAs(value).isEqualTo(value).isInstanceOf(value.getClass());
        }
        assertThat(copy(reversed).firstKey()).isEqualTo("b");
    }

    @Test
    void aViewIsCutOffFromWhatItShows() {
        List<Integer> backing = new ArrayList<>(List.of(1, 2));
        List<List<Integer>> copies = copy(List.of(Collections.unmodifiableList(backing), backing.subList(0, 2)));
        backing.clear();
        assertThat(copies).containsOnly(List.of(1, 2));
    }

    @Test
    void anAccessOrderedMapStaysOne() {
        Map<String, Integer> recent = new LinkedHashMap<>(4, 1, true);
        recent.put("a", 1);
        recent.put("b", 2);
        Map<String, Integer> copied = copy(recent);
        assertThat(copied.get("a")).isEqualTo(1);
        assertThat(copied.keySet()).containsExactly("b", "a");
    }

    @Test
    void aChainOfAHundredThousandLinksIsNoProblem() {
        Link chain = null;
        for (int i = 0; i < 100_000; i++) {
            chain = new Link(new int[] {i}, chain);
        }
        int expected = 100_000;
        for (Link link = copy(chain), old = chain; link != null; link = link.next(), old = old.next()) {
            assertThat(link.payload() != old.payload() && link.payload()[0] == --expected)
                    .isTrue();
        }
        assertThat(expected).isZero();
    }

    @Test
    void aConstructorSeesFinishedPartsOrTheCloneIsRefused() {
        Guarded guarded = new Guarded(List.of(new int[] {7}));
        assertThat((int[]) copy(guarded).items().getFirst()).containsExactly(7);
        guarded.items().add(guarded);
        assertThatThrownBy(() -> copy(guarded))
                .isInstanceOf(DataCloneException.class)
                .hasMessageContaining("cycle");
    }

    @Test
    void aKeyThatACycleCompletesLateCanStillBeFound() {
        Set<Object> set = new HashSet<>();
        List<Object> key = new ArrayList<>(List.of("a", new Object[] {set}));
        set.add(key);
        List<Object> copied = copy(key);
        assertThat(((Set<?>) ((Object[]) copied.get(1))[0]).contains(copied)).isTrue();
    }

    @Test
    void aRefusalNamesThePath() {
        Object message = new Box(Map.of("orders", List.of(1, new Box(new Account(null)))));
        assertThatThrownBy(() -> copy(message))
                .isInstanceOfSatisfying(
                        DataCloneException.class,
                        refusal -> assertThat(refusal.path()).isEqualTo("message.content[\"orders\"][1].content"))
                .hasMessageContaining("Account");
        Object deep = (Runnable) () -> {};
        for (int i = 0; i < 10_000; i++) {
            deep = new Box(deep);
        }
        Object tooDeepToShow = deep;
        assertThat(catchThrowable(() -> copy(tooDeepToShow)).getMessage())
                .contains("(9960 more steps)", "lambda")
                .hasSizeLessThan(500);
    }

    @Test
    void aClonerRunsOnceForEachObjectThoughACycleOrAFailureFollows() {
        AtomicInteger calls = new AtomicInteger();
        List<Object> message = new ArrayList<>(List.of(new Account(List.of())));
        message.add(message);
        try (var _ = StructuredClone.register(Account.class, old -> {
            calls.incrementAndGet();
            return new Account(List.copyOf(old.history));
        })) {
            List<Object> copied = copy(message);
            assertThat(copied.get(1) == copied).isTrue();
            assertThat(calls).hasValue(1);
            message.set(1, new Box(new Account(null)));
            assertThatThrownBy(() -> copy(message))
                    .hasMessageStartingWith("Cannot clone message[1].content:")
                    .hasCauseInstanceOf(NullPointerException.class);
            assertThat(calls).hasValue(3);
        }
    }

    @Test
    void aRuleHoldsForTheCommonestTypesToo() {
        try (var _ = StructuredClone.register(Double.class, number -> -number)) {
            assertThat(copy(new Double[] {1.0})).containsExactly(-1.0);
        }
        Box box = new Box(new ArrayList<>());
        try (var _ = StructuredClone.share(ArrayList.class)) {
            assertThat(copy(box)).isSameAs(box);
        }
    }

    @Test
    void whatACopyWouldChangeIsRefused() {
        class Tagged extends ArrayList<String> {}
        for (Object value :
                List.of(new Tagged(), new LinkedBlockingQueue<>(), new AtomicInteger(), new Thread(() -> {}))) {
            assertThatThrownBy(() -> copy(value)).isInstanceOf(DataCloneException.class);
        }
    }

    @Test
    void rulesHoldUntilTheyAreClosed() {
        List<Object> history = new ArrayList<>(List.of("opened"));
        Account account = new Account(history);
        Box box = new Box(account);
        try (var _ = StructuredClone.share(Account.class)) {
            assertThat(copy(box)).isSameAs(box);
        }
        try (var _ = StructuredClone.register(Account.class, old -> new Account(List.copyOf(old.history)))) {
            assertThat(copy(account).history).isNotSameAs(history).isEqualTo(history);
        }
        try (var _ = StructuredClone.register(Account.class, old -> old.history, Account::new)) {
            history.add(account);
            Account copied = copy(account);
            assertThat(copied.history != history && copied.history.get(1) == copied)
                    .isTrue();
        }
        try (var _ = StructuredClone.register(Account.class, Box::new, state -> (Account) state.content())) {
            assertThatThrownBy(() -> copy(account)).hasMessageContaining("cycle");
        }
        assertThatThrownBy(() -> copy(box)).isInstanceOf(DataCloneException.class);
    }
}
