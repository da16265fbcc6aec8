package dev.loomloop.fs.stream;

import dev.loomloop.fs.FsException;
import dev.loomloop.fs.LineSplitter;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/** A line splitter whose error names the file. */
public final class LineDecoder implements ChannelSource.Decoder<String> {
    private final Path path;
    private final LineSplitter splitter;
    private final int maxLineLength;

    public LineDecoder(Path path, Charset charset, int maxLineLength) {
        this.path = path;
        this.splitter = new LineSplitter(charset, maxLineLength);
        this.maxLineLength = maxLineLength;
    }

    @Override
    public void decode(ByteBuffer bytes, List<String> lines) {
        try {
            if (bytes.hasRemaining()) {
                splitter.push(bytes, lines::add);
            } else {
                splitter.finish(lines::add);
            }
        } catch (FsException tooLong) {
            String text = "a line is longer than " + maxLineLength
                    + " chars (give Fs.lines a higher limit, or stream the bytes with Fs.chunks)";
            throw new FsException(tooLong.code(), text, "read", path, null, null);
        }
    }
}
