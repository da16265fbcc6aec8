package dev.loomloop.fs.ops;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.loomloop.fs.error.Syscall;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * One of Node's flag strings.
 *
 * @param alsoRead whether a second channel is needed, since the JDK's cannot both append and read
 */
public record OpenFlags(Set<StandardOpenOption> options, boolean alsoRead) {
    public static final OpenFlags FOR_READ = parse("r");
    public static final OpenFlags FOR_UPDATE = of(false, WRITE);
    public static final OpenFlags FOR_OVERWRITE = of(false, WRITE, CREATE);
    public static final OpenFlags FOR_WRITE = parse("w");
    public static final OpenFlags FOR_NEW = parse("wx");
    public static final OpenFlags FOR_APPEND = parse("a");

    public static OpenFlags parse(String flags) {
        return switch (requireNonNull(flags, "flags")) {
            case "r" -> of(false, READ);
            case "rs", "sr" -> of(false, READ, SYNC);
            case "r+" -> of(false, READ, WRITE);
            case "rs+", "sr+" -> of(false, READ, WRITE, SYNC);
            case "w" -> of(false, WRITE, CREATE, TRUNCATE_EXISTING);
            case "w+" -> of(false, READ, WRITE, CREATE, TRUNCATE_EXISTING);
            case "wx", "xw" -> of(false, WRITE, CREATE_NEW);
            case "wx+", "xw+" -> of(false, READ, WRITE, CREATE_NEW);
            case "a", "a+" -> of(flags.endsWith("+"), WRITE, APPEND, CREATE);
            case "ax", "xa", "ax+", "xa+" -> of(flags.endsWith("+"), WRITE, APPEND, CREATE_NEW);
            case "as", "sa", "as+", "sa+" -> of(flags.endsWith("+"), WRITE, APPEND, CREATE, SYNC);
            default ->
                throw new IllegalArgumentException("Unknown flags \"" + flags
                        + "\". Use r, rs, w, wx, a, ax or as, with a + at the end to both read and write.");
        };
    }

    private static OpenFlags of(boolean alsoRead, StandardOpenOption... options) {
        return new OpenFlags(EnumSet.copyOf(List.of(options)), alsoRead);
    }

    /** For opening the file a second time, which must neither make it nor empty it. */
    OpenFlags again() {
        Set<StandardOpenOption> kept = EnumSet.copyOf(options);
        kept.removeAll(Set.of(CREATE, CREATE_NEW, TRUNCATE_EXISTING));
        return new OpenFlags(kept, alsoRead);
    }

    public boolean writes() {
        return options.contains(WRITE);
    }

    public boolean appends() {
        return options.contains(APPEND);
    }

    public FileChannel open(Path path, FileAttribute<?>... attributes) {
        return new Syscall("open", path).call(() -> FileChannel.open(path, options, attributes));
    }
}
