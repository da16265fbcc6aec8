package dev.loomloop.fs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.loomloop.fs.error.Code;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.function.Consumer;

/**
 * Turns chunks of bytes into lines, wherever the chunks are cut. A line ends at LF, CRLF or CR, which is not part of it.
 * A leading BOM is dropped, and malformed bytes become U+FFFD. It needs no loop, and is for one thread at a time.
 */
public final class LineSplitter {
    /** The longest line by default, in chars. */
    public static final int DEFAULT_MAX_LINE_LENGTH = 16 * 1024 * 1024;

    private static final int BLOCK = 8 * 1024;

    /** The JDK's decoders are fast only up to the first char outside ASCII in each call, so calls are kept short. */
    private static final int STEP = 512;

    private final CharsetDecoder decoder;
    private final int maxLineLength;

    /** Between calls, the start of a character that was cut. */
    private final ByteBuffer bytes = ByteBuffer.allocate(BLOCK);

    private final char[] chars = new char[BLOCK];
    private final StringBuilder partial = new StringBuilder();
    private boolean atStart = true;
    private boolean afterCarriageReturn;

    /** A splitter for UTF-8. */
    public LineSplitter() {
        this(UTF_8, DEFAULT_MAX_LINE_LENGTH);
    }

    /** A splitter that refuses lines of more chars than the limit. */
    public LineSplitter(Charset charset, int maxLineLength) {
        if (maxLineLength < 1) {
            throw new IllegalArgumentException("The longest line must be at least 1 char: " + maxLineLength);
        }
        this.maxLineLength = maxLineLength;
        this.decoder = requireNonNull(charset, "charset")
                .newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE);
    }

    /**
     * Passes on each line that the chunk completes.
     *
     * @throws FsException with {@code ERR_FS_LINE_TOO_LONG}, after the lines before the long one
     */
    public void push(byte[] chunk, Consumer<? super String> lines) {
        push(ByteBuffer.wrap(chunk), lines);
    }

    /** {@link #push(byte[], Consumer)} for what remains in a buffer, which it consumes. */
    public void push(ByteBuffer chunk, Consumer<? super String> lines) {
        requireNonNull(lines, "lines");
        while (chunk.hasRemaining()) {
            int count = Math.min(chunk.remaining(), bytes.remaining());
            bytes.put(chunk.slice(chunk.position(), count));
            chunk.position(chunk.position() + count);
            decode(false, lines);
        }
    }

    /** Passes on the last line, if it has no ending. The splitter is then ready for another text. */
    public void finish(Consumer<? super String> lines) {
        decode(true, lines);
        CharBuffer rest = CharBuffer.wrap(chars);
        decoder.flush(rest);
        split(rest.position(), lines);
        decoder.reset();
        atStart = true;
        afterCarriageReturn = false;
        if (!partial.isEmpty()) {
            lines.accept(takeLine("", 0, 0));
        }
    }

    private void decode(boolean last, Consumer<? super String> lines) {
        bytes.flip();
        boolean more = true;
        while (more) {
            CharBuffer decoded = CharBuffer.wrap(chars);
            for (int limit = STEP; more && limit <= BLOCK; limit += STEP) {
                more = decoder.decode(bytes, decoded.limit(limit), last).isOverflow();
            }
            split(decoded.position(), lines);
        }
        bytes.compact();
    }

    private void split(int length, Consumer<? super String> lines) {
        if (length == 0) {
            return;
        }
        int start = (atStart && chars[0] == '\uFEFF') || (afterCarriageReturn && chars[0] == '\n') ? 1 : 0;
        atStart = false;
        afterCarriageReturn = chars[length - 1] == '\r';
        // A string, because its search uses vector instructions.
        String text = new String(chars, 0, length);
        int lf = find(text, '\n', start);
        int cr = find(text, '\r', start);
        for (int end = Math.min(lf, cr); end < length; end = Math.min(lf, cr)) {
            lines.accept(takeLine(text, start, end));
            start = (lf == cr + 1 && lf < length ? lf : end) + 1;
            lf = lf < start ? find(text, '\n', start) : lf;
            cr = cr < start ? find(text, '\r', start) : cr;
        }
        checkLength(length - start);
        partial.append(text, start, length);
    }

    /** The length if there is none. */
    private static int find(String text, char ending, int from) {
        int index = text.indexOf(ending, from);
        return index < 0 ? text.length() : index;
    }

    private String takeLine(String text, int start, int end) {
        checkLength(end - start);
        if (partial.isEmpty()) {
            return text.substring(start, end);
        }
        String line = partial.append(text, start, end).toString();
        partial.setLength(0);
        if (line.length() > BLOCK) {
            partial.trimToSize();
        }
        return line;
    }

    private void checkLength(int more) {
        if (more > maxLineLength - partial.length()) {
            throw new FsException(
                    Code.ERR_FS_LINE_TOO_LONG.name(),
                    "a line is longer than " + maxLineLength + " chars (stream the bytes with Fs.chunks)",
                    "read",
                    null,
                    null,
                    null);
        }
    }
}
