package dev.loomloop.workers.port;

import static org.assertj.core.api.Assertions.assertThat;

import dev.loomloop.workers.Race;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class MailboxRaceTest {
    @Test
    void aMessageOrAnEndThatMeetsTheWakerRunsItOnce() throws Exception {
        Mailbox[] mailboxes = new Mailbox[50_000];
        Arrays.setAll(mailboxes, _ -> new Mailbox(1));
        AtomicInteger wakeUps = new AtomicInteger();
        Race.inStep(
                mailboxes.length,
                i -> mailboxes[i].wakeWith(wakeUps::incrementAndGet),
                i -> mailboxes[i].offer(i % 2 == 0 ? "message" : Mailbox.END));
        assertThat(wakeUps).hasValue(mailboxes.length);
    }
}
