package dev.loomloop.fs;

import static dev.loomloop.fs.support.Fixtures.bytes;
import static dev.loomloop.fs.support.Fixtures.codeOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LineSplitterTest {
    private static final List<String> PIECES = List.of(
            "\n", "\r", "\r\n", "a", "word ", "é", "€", "😀", "\uFEFF", "\u0085", "\u2028", "\0", "x".repeat(3000));

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16", "ISO-8859-1", "Shift_JIS"})
    void anyTextCutAnywhereGivesTheLinesOfTheWholeText(String charsetName) {
        Charset charset = Charset.forName(charsetName);
        LineSplitter reused = new LineSplitter(charset, Integer.MAX_VALUE);
        for (int seed = 0; seed < 1000; seed++) {
            Random random = new Random(seed);
            byte[] input = randomText(random).getBytes(charset);
            // Damage that a decoder of these two sees the same way whole or in pieces.
            for (int i = 0; charsetName.matches("UTF-8|ISO.*") && i < input.length && random.nextBoolean(); i++) {
                input[random.nextInt(input.length)] = (byte) random.nextInt(256);
            }
            List<String> lines = new ArrayList<>();
            int largest = List.of(2, 9, 20_000).get(seed % 3);
            for (int at = 0; at < input.length; ) {
                int length = Math.min(random.nextInt(largest), input.length - at);
                reused.push(ByteBuffer.wrap(input, at, length), lines::add);
                at += length;
            }
            reused.finish(lines::add);
            assertThat(lines)
                    .as("seed %d", seed)
                    .isEqualTo(new String(input, charset)
                            .replaceFirst("^\uFEFF", "")
                            .lines()
                            .toList());
        }
    }

    private static String randomText(Random random) {
        StringBuilder text = new StringBuilder();
        for (int i = random.nextInt(40); i > 0; i--) {
            text.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }

    @Test
    void aLineIsGivenAsSoonAsItsEndingBegins() {
        List<String> lines = new ArrayList<>();
        LineSplitter splitter = new LineSplitter();
        splitter.push(bytes("one\r"), lines::add);
        assertThat(lines).containsExactly("one");
        splitter.push(bytes("\ntw"), lines::add);
        assertThat(lines).containsExactly("one");
    }

    @Test
    void aLinePastTheLimitIsRefusedBeforeItEnds() {
        List<String> lines = new ArrayList<>();
        LineSplitter splitter = new LineSplitter(UTF_8, 4);
        splitter.push(bytes("1234\r\n123"), lines::add);
        assertThat(codeOf(() -> splitter.push(bytes("45"), lines::add))).isEqualTo("ERR_FS_LINE_TOO_LONG");
        assertThat(lines).containsExactly("1234");
    }
}
